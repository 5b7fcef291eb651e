# The words that `verify` knows in a cable list, in any letter case. The columns of devices and ports are found by the
# plan's own names; a heading only says what those names cannot.
headings:
  # For a column in which the plan knows no name, and for one of bare numbers.
  device: [device, node, host, hostname, switch, system, server, neighbor, neighbour]
  port: [port, interface, intf, iface, if, hca, anschluss, puerto, porta]
  # For `import`, which has no plan: a heading of only these words is a device's too.
  end: [source, src, destination, dest, dst, from, to, start, end, local, remote, peer, a, b, z, side, name, dns]
  # A number in the next column counts within it.
  cage: [cage, slot]
  speed: [speed, rate, bandwidth, bw, gbps, mbps, kbps]
  # Each row must say that the link is connected.
  status:
    [status, state, stat, result, results, outcome, verdict, pass, passed, ok, test, tested, check, checked, verified,
     verification, validated, validation, qa, qc, audit, inspection, health, condition, progress, disposition,
     acceptance, connected, installed, patched, plugged, cabled, terminated, pulled, done, complete, completed, up,
     stage, milestone, oper,
     zustand, ergebnis, geprüft, état, etat, statut, résultat, estado, resultado, stato, esito, 状态, 结果, 状態, 結果]
  # Any entry but "no", "none" or 0 is a fault; so it is under "Damaged?" or "Not installed". "Pass/Fail" is a status.
  fault: [fault, faults, fail, failed, failure, error, errors, issue, issues, problem, problems, defect, defects, missing,
          mismatch, disconnected, broken]
  # Beside a word of status, as in "Date installed", a row that lacks what others have is not done.
  signature: [by, date]
  # "Tested by" and "Breakout: no" say nothing of the link.
  aside:
    [by, date, time, id, who, tester, db, dbm, loss, direction, dir, tier, layer, role, type, model, breakout, split,
     spare, lag, lacp, bond, mlag, vlan, tagged, trunk, shielded, crossover, redundant, primary, poe, fec, autoneg, mgmt,
     color, colour, tag, tags, mode, length, count]
  # A port or speed under one of these is not the device's.
  hardware: [panel, patch, pp, odf, cassette, cable, optic, optics, module, transceiver, max, bit, ber]
  # Free text, in which one row's "ok" asks nothing of the others.
  notes: [note, notes, comment, comments, remark, remarks, description, label]
  # What was meant, and what was seen, where a list has both.
  planned: [planned, plan, expected, design, designed, intended, should, soll]
  actual: [actual, found, observed, discovered, detected, seen, built, asbuilt, lldp, current, negotiated, ist]

states:
  # A cell says "connected" if it has one of these, and otherwise only `steps` and `fillers`.
  connected:
    [up, linkup, active, connected, complete, completed, done, installed, patched, plugged, cabled, terminated, pass,
     passed, passing, ok, okay, good, verified, validated, tested, checked, confirmed, accepted, certified, correct,
     match, matched, matches, success, successful, live, online, operational, working, healthy, enabled, "✓", "✔", "✔️",
     "✅", "☑", "√"]
  # Answers to a heading such as "Connected?".
  agree: ["yes", "y", "true", ja, oui, si, sí, 是]
  deny: ["no", "n", "false", not, never, without, nein, nicht, non, 否]
  # Not enough by themselves, but "not run" is a fault.
  steps: [run, ran, pulled, laid, labeled, labelled, dressed, started, seated, found, present, link, light, signal, cable]
  fillers: [is, was, has, been, and, all, fully, as, in, test, port, yet]
  faults:
    [down, linkdown, fail, failed, failing, failure, fault, faulty, error, errdisabled, bad, broken, damaged, defective,
     dead, missing, disconnected, unconnected, notconnect, notconnected, unplugged, unpatched, unterminated, uninstalled,
     untested, unverified, incomplete, disabled, inactive, offline, polling, flapping, degraded, miswired, mismatch,
     wrong, incorrect, removed, decommissioning, decommissioned, rejected, rma, nok, pending, todo, backordered, "✗", "✘",
     "❌", awaiting, waiting, blocked, stuck, progress, wip, retest, rework, replace]
  # No link yet as a whole cell, but harmless in a sentence.
  unbuilt: [planned, open, ordered, reserved, staged, tbd]
  # Phrases for a cable that may be there, but has not been checked.
  unchecked: [to be tested, to be checked, to be verified, to be confirmed]
  # Phrases that are faults, though none of their words is.
  setbacks: [to be, too short, too long, on order, back order, backorder]
  # Phrases that say nothing against a link.
  harmless: [no errors, no error, no faults, no issues, no problems, as planned]

# A cell that stands for an empty one.
nothing: [na, none, "null", nil, empty, unused, spare, free, nc, unknown, auto]
