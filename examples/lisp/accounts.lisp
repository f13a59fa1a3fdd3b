;;; A vector of accounts, each a closure over its balance and last few statements. Old objects keep
;;; taking new ones, and the live set stays level.

(define (take items count)
  (if (or (null? items) (= count 0))
      '()
      (cons (car items) (take (cdr items) (- count 1)))))

(define (make-account)
  (define balance 0)
  (define statements '())
  (lambda (request . amounts)
    (cond ((eq? request 'balance) balance)
          ((eq? request 'statements) statements)
          ((eq? request 'pay)
           (set! balance (+ balance (car amounts)))
           (set! statements
                 (cons (string-append "paid " (number->string (car amounts)))
                       (take statements 2))))
          (else (error "unknown request" request)))))

(define (repeat count action)
  (let loop ((index 0))
    (if (< index count)
        (begin (action index) (loop (+ index 1))))))

(define accounts (make-vector 5000 #f))
(define (account number)
  (vector-ref accounts (remainder number (vector-length accounts))))

(repeat 5000 (lambda (number) (vector-set! accounts number (make-account))))
(repeat 200000 (lambda (payment) ((account (* payment 7)) 'pay payment)))

(define total 0)
(repeat 5000 (lambda (number) (set! total (+ total ((account number) 'balance)))))
(display "total: " total "\naccount 0: " ((account 0) 'statements) "\n")
