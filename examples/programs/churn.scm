;;; Keeps a table of orders and replaces them over and over, so Guile collects often.
;;; Run: guile --no-auto-compile churn.scm

(define order-count 20000)
(define orders (make-vector order-count '()))

(define (make-order number)
  (cons (number->string number) (iota 6 number)))

(define (order-total order)
  (apply + (cdr order)))

(define (replace-orders! round)
  (do ((slot 0 (+ slot 1)))
      ((= slot order-count))
    (vector-set! orders slot (make-order (+ slot round)))))

(do ((round 0 (+ round 1)))
    ((= round 55))
  (replace-orders! round))

(gc)
(display (apply + (map order-total (vector->list orders))))
(newline)
