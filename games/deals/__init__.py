"""The supply of verified deals, and the commitment and proof of each."""
