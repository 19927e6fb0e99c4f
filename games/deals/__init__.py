"""The pool of verified deals, and the commitment and proof of each."""
