from paytable_audit.loaders.ocr import Sight
from paytable_audit.loaders.ocr.cells import read_cells
def read(p,o,options): return Sight(lines=read_cells(p,o,options.progress))
