import os
import subprocess
import sys
import venv
import zipfile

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
