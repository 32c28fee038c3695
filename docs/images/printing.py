"""Takes printing.png. Run it from the top of the project: ./run python docs/images/printing.py"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append("tests")
from support.browser import chromium
from support.commands import run

SIDE_BY_SIDE = """
body { display: flex; align-items: start; gap: 5mm; padding: 5mm; }
#controls { display: none; }
.paper { min-height: 0; margin: 0; }
#rules { align-self: stretch; }
"""

with TemporaryDirectory() as folder, chromium() as browser:
    file = Path(folder, "smugglers.html")
    run("rules", "house/smugglers", "--html", str(file))
    size = {"width": 1645, "height": 600}
    page = browser.new_page(viewport=size, device_scale_factor=0.75, bypass_csp=True)
    page.goto(file.as_uri())
    page.add_style_tag(content=SIDE_BY_SIDE)
    page.screenshot(path=Path(__file__).with_suffix(".png"), full_page=True)
