# Writes OUTPUT.gz, a man page, from the --help of PROGRAM and of each of its commands. It runs with every install, so
# the page is always that of the program beside it. DATA_FOLDER and DOC_FOLDER are below the prefix.

# The texts have semicolons and brackets, so they are never taken apart as lists.
function(ask_program result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(help_as_roff result text)
  string(REPLACE "\\" "\\e" text "\n${text}\n\n")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "`" "\\(ga" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\n.B \\1" text "${text}")

  set(roff "")
  # Under these three headings stand a name and its meaning. What is indented elsewhere is laid out already.
  while(text MATCHES "\n(Positionals|Options|Subcommands):(\n  [^\n]*)+")
    set(table "${CMAKE_MATCH_0}")
    string(FIND "${text}" "${table}" start)
    string(LENGTH "${table}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 text)
    string(REGEX REPLACE "^\n[A-Za-z]+:" "" table "${table}")
    string(REGEX REPLACE "\n    +" "  " table "${table}")
    string(REGEX REPLACE "([^\n ])   *([^\n]*)" "\\1\n\\\\&\\2" table "${table}")
    string(REGEX REPLACE "\n  ([^\n]*)" "\n.TP\n.B \\1" table "${table}")
    string(APPEND roff "${before}${table}")
  endwhile()
  string(REGEX REPLACE "((\n  [^\n]*)+)" "\n.EX\\1\n.EE" roff "${roff}${text}")
  string(REGEX REPLACE "\n\n+([^.\n])" "\n.PP\n\\1" roff "${roff}")
  string(REGEX REPLACE "\n\n+" "\n" roff "${roff}")
  set(${result} "${roff}" PARENT_SCOPE)
endfunction()

ask_program(version --version)
ask_program(help --help)
help_as_roff(roff "${help}")
set(page ".TH FABRICBOM 1 \"\" \"${version}\" \"User Commands\"
.nh
.ad l
.SH NAME
fabricbom \\- plan the networks of a GPU cluster, and their bill of materials
.SH DESCRIPTION${roff}.SH COMMANDS
")

string(REGEX MATCH "\nSubcommands:(\n  [^\n]*)+" commands "${help}")
string(REGEX MATCHALL "\n  [a-z][a-z0-9-]*" commands "${commands}")
if(NOT commands)
  message(FATAL_ERROR "${PROGRAM} --help lists no commands under 'Subcommands:'")
endif()
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  ask_program(help ${command} --help)
  help_as_roff(roff "${help}")
  string(APPEND page ".SS ${command}${roff}")
endforeach()

string(APPEND page ".SH FILES
Below the prefix of the installation, such as /usr:
.TP
.I ${DOC_FOLDER}/README.md
The first page of the manual.
.TP
.I ${DATA_FOLDER}/examples
Scenarios to start from.
.TP
.I ${DATA_FOLDER}/schema
JSON Schemas, with which an editor completes and checks scenarios and catalog files.
")
# An earlier `sudo cmake --install` may have left one that cannot be written to.
file(REMOVE "${OUTPUT}.gz")
file(WRITE "${OUTPUT}" "${page}")
execute_process(COMMAND gzip -9n "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
