"""The table in a browser.

The page decides nothing. It sends what is pointed at or typed to `server`, which hands it to the
`room`, and it draws the answer that `page_state` makes from what its viewers may see.
"""
