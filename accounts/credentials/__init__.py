"""Works out who is asking, from a token or a cookie. `accounts/passwords.py` checks passwords."""
