@echo off
rem Runs Reprise from cmd or PowerShell, on the runtime that it came with.
setlocal
set tuning="@%~dp0..\app\tuning.options"
for %%v in (JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS) do if defined %%v set tuning=
"%~dp0..\runtime\bin\java.exe" "@%~dp0..\app\jvm.options" %tuning% "-XX:AOTCache=%~dp0..\app\reprise.aot" "-Xbootclasspath/a:%~dp0..\app\lib\picocli-4.7.7.jar" -jar "%~dp0..\app\reprise.jar" %*
exit /b %ERRORLEVEL%
