;;; Finds the greatest digit sum among the cubes of 0 to 299,999. It keeps nothing, so Guile's heap
;;; never grows and fills again at once.
;;; Run: guile --no-auto-compile digits.scm

(define (digit-value digit)
  (- (char->integer digit) (char->integer #\0)))

(define (digit-sum number)
  (apply + (map digit-value (string->list (number->string number)))))

(do ((number 0 (+ number 1))
     (best 0 (max best (digit-sum (expt number 3)))))
    ((= number 300000)
     (display best)
     (newline)))
