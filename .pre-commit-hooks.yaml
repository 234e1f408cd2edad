- id: paytable-audit
  name: paytable-audit
  description: Check what published payout tables really pay. Name their folder under `args`.
  entry: paytable-audit check
  language: python
  # A changed table has to be audited with the site file that points at it, so the hook checks whole folders.
  pass_filenames: false
  args: [.]
  # pre-commit hides deleted files from a hook, and deleting a table can break the site file that points at it.
  always_run: true
