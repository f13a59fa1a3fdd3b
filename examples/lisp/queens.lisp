;;; Counts the ways to place queens on a board so that none attacks another. Nearly everything
;;; that it allocates dies young.

(define (safe? column placed)
  (let check ((rest placed) (distance 1))
    (cond ((null? rest) #t)
          ((or (= (car rest) column)
               (= (car rest) (+ column distance))
               (= (car rest) (- column distance)))
           #f)
          (else (check (cdr rest) (+ distance 1))))))

(define (solutions size placed)
  (if (= (length placed) size)
      1
      (let try ((column 0) (found 0))
        (cond ((= column size) found)
              ((safe? column placed)
               (try (+ column 1) (+ found (solutions size (cons column placed)))))
              (else (try (+ column 1) found))))))

(let next ((size 4))
  (display size " queens: " (solutions size '()) " solutions")
  (newline)
  (if (< size 9) (next (+ size 1))))
