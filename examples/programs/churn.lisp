;;; Keeps a table of orders and replaces them over and over, so ECL collects often.
;;; Run: ecl --norc --load churn.lisp

(defparameter *orders* (make-array 10000))

(defun make-order (number)
  (cons (make-string 60 :initial-element #\x) (make-list 20 :initial-element number)))

(dotimes (round 60)
  (dotimes (slot (length *orders*))
    (setf (svref *orders* slot) (make-order (+ slot round)))))

(ext:gc t)
(format t "~d~%" (reduce #'+ *orders* :key #'second))
(ext:quit 0)
