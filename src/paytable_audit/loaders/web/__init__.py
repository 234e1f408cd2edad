"""Web pages as a browser shows them, and the files that browsers save. No script is run and nothing is fetched.

text ─ dom ─▶ elements ─ styles ─▶ what is shown ─ page ─▶ rows (from tables, boxes, drawings), trees and pictures
"""
