PASSWORD = "correct horse battery"
ANOTHER = "staple of the other kind"
