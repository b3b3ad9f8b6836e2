@echo off
rem Double-click to run the bot, or give a command: deploy\windows.bat demo
setlocal
cd /d "%~dp0.."
set PYTHONUTF8=1
if not exist .venv\Scripts\python.exe py -3 -m venv .venv
rem This installs at the first start, and again when a release changes the pins.
fc /b constraints.txt .venv\pins.txt >nul 2>&1 || (
    .venv\Scripts\python -m pip install -c constraints.txt --editable ".[demo]" && copy /y constraints.txt .venv\pins.txt >nul
)
.venv\Scripts\python deploy\start.py %*
if errorlevel 1 pause
