import os
import subprocess
import sys
import venv
import zipfile

import httpx
from support import ROOT


def test_the_wheel_runs_outside_the_checkout_with_run_time_dependencies_only(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    [wheel] = folder.glob("*.whl")
    assert "heropoint/py.typed" in zipfile.ZipFile(wheel).namelist()

    venv.create(folder / "env")
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = [sys.executable, "-m", "pip", "--python", folder / "env", "install", "-q", "--no-compile"]
    subprocess.run([*install, "-c", ROOT / "requirements-dev.txt", wheel], check=True)

    def heropoint(command):
        return subprocess.run(
            [programs / "heropoint", *command.split()], capture_output=True, check=True
        ).stdout

    assert b"= 15    SUCCESS" in heropoint("check mara.toml search --dc tough --faces 9")
    assert b"Tracking" in heropoint("sheet tavan.toml")

    command = [programs / "heropoint", "demo", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            link = next(line.split()[-1] for line in demo.stdout if "/join/" in line)
            page = httpx.get(link, follow_redirects=True, trust_env=False)
            script = httpx.get(page.url.join("/static/table.js"), trust_env=False)
        finally:
            demo.terminate()
    assert ("Ask for a check" in page.text, script.status_code) == (True, 200)
