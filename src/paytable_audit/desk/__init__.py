"""The review desk: a local page that shows what was read, and saves each answer in a site file. It decides nothing."""
