@echo off
rem Double-click this file to start Playground. It finds Python and hands over to run.py.
setlocal
title Playground
if not exist "%~dp0run.py" goto packed

rem Each candidate is tried, because "python" may be only the Microsoft Store's stand-in.
echo Looking for Python...
set "PYTHON="
call :try py.exe -3
call :try python.exe
call :try python3.exe
for /d %%F in ("%LocalAppData%\Programs\Python\Python3*") do call :try "%%~F\python.exe"
for /d %%F in ("%ProgramFiles%\Python3*") do call :try "%%~F\python.exe"
if not defined PYTHON goto missing

echo Starting Playground. Keep this window open while you use it.
%PYTHON% "%~dp0run.py" %*
set "STATUS=%errorlevel%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 0
echo.
echo Playground has stopped. The lines above say why.
pause
exit /b %STATUS%

:try
if defined PYTHON exit /b 0
rem Only a Python that can read run.py ends with this status. run.py then picks one that fits.
%* -c "import sys; sys.exit(42 * (sys.version_info >= (3, 8)))" <nul >nul 2>nul
if "%errorlevel%"=="42" set PYTHON=%*
exit /b 0

:missing
echo.
echo Playground needs Python 3.11 or later, and this computer does not have it yet.
echo.
echo   1. Open https://www.python.org/downloads/windows/
echo   2. Download a "Windows installer (64-bit)" of Python 3.13, and run it.
echo   3. Double-click this file again.
echo.
pause
exit /b 1

:packed
echo This file is still inside the ZIP file, or was moved out of Playground's folder.
echo Right-click the ZIP file, choose "Extract All", and double-click this file in the new folder.
echo.
pause
exit /b 1
