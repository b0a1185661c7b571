@echo off
rem Runs Reprise from cmd or PowerShell, on the runtime that it came with.
"%~dp0..\runtime\bin\java.exe" "@%~dp0..\app\jvm.options" "-XX:AOTCache=%~dp0..\app\reprise.aot" "-Xbootclasspath/a:%~dp0..\app\lib\picocli-4.7.7.jar" -jar "%~dp0..\app\reprise.jar" %*
exit /b %ERRORLEVEL%
