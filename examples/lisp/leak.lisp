; A leak to hunt: gctap run --leaks -- lisp leak.lisp
; Each request makes objects of 1,000 bytes. The scratch ones die, the cache stays level once it is
; full, and the orders are never dropped.
(define orders '())
(define cache (make-vector 4000 #f))
(define page
  (let grow ((text ""))
    (if (< (string-length text) 984) (grow (string-append text "12345678")) text)))

(define (serve request)
  (make-vector 123 request)
  (string-append page)
  (vector-set! cache (remainder request (vector-length cache)) (string-append page))
  (set! orders (cons (make-vector 123 request) orders)))

(let loop ((request 0))
  (if (< request 50000)
      (begin (serve request) (loop (+ request 1)))))
(display (length orders) " orders in " (gc) " bytes")
(newline)
