// How the program ends when it is told to: with a status, not by the signal, and with no unfinished file left.
#pragma once

namespace fabricbom::core {

/// For main(). Ctrl-C, SIGTERM, SIGHUP and a limit on CPU time then end the program with a message and status 2.
void handle_signals();

/// For a command that runs until it is stopped: from now on, the first three end it in silence and with status 0.
/// No destructor runs, so keep temporary files in a Staging's scratch folder.
void end_quietly_when_stopped();

}  // namespace fabricbom::core
