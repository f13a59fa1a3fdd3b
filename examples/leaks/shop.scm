;; A leak in Guile: guile shop.scm [ORDERS]
;; Quotes die at once, receipts fill a cache that then stays level, and orders are never let go.
;; All three records have one size.
(use-modules (srfi srfi-9))

(define-record-type <quote> (make-quote item count price) quote?
  (item quote-item) (count quote-count) (price quote-price))
(define-record-type <receipt> (make-receipt item count price) receipt?
  (item receipt-item) (count receipt-count) (price receipt-price))
(define-record-type <order> (make-order item count price) order?
  (item order-item) (count order-count) (price order-price))

(define latest-quote #f)
(define receipts (make-vector 5000 #f))
(define orders '())

(define (serve! customer)
  (set! latest-quote (make-quote customer 1 10))
  (set! latest-quote (make-quote customer 2 19))
  (vector-set! receipts (modulo customer (vector-length receipts)) (make-receipt customer 2 19))
  (set! orders (cons (make-order customer 2 19) orders)))

(define customers
  (let ((arguments (cdr (command-line))))
    (if (null? arguments) 1000000 (string->number (car arguments)))))

(let next ((customer 0))
  (when (< customer customers)
    (serve! customer)
    (next (1+ customer))))
(gc)
