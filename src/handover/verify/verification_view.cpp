#include "handover/verify/verification_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/json/json.hpp"
#include "formats/terminal/text_table.hpp"
#include "report/tables/report_tables.hpp"

namespace fabricbom::core {
namespace {

constexpr std::array difference_keys{"missing", "unexpected", "miswired", "wrong_speed", "unidentified"};

std::vector<std::string> formats_of(const AsBuilt& built) {
  std::set<std::string> names;
  for (const DumpFormat format : built.formats) names.emplace(name_of(format));
  return {names.begin(), names.end()};
}

Json difference_json(const Difference& found, const VerificationView& view) {
  const auto ends = [](const PortText& a, const PortText& b) {
    return Json{{"a_device", a.device}, {"a_interface", a.port}, {"b_device", b.device}, {"b_interface", b.port}};
  };
  if (!found.link.valid()) return ends(found.a, found.b);
  const Plan& plan = view.plan;
  const Link& link = plan.fabric.links[found.link];
  const auto cable_of = [&](LinkId id) { return plan.cabling.name(plan.cabling.of_link[id].first); };
  Json json = ends(planned_port(lower_end(found.link), plan, view.ports),
                   planned_port(other_end(lower_end(found.link)), plan, view.ports));
  json["network"] = name_of(plan.fabric.segments[link.segment].network);
  json["plane"] = link.plane + 1;
  json["speed_gbps"] = to_json(in_gbps(plan.fabric.segments[link.segment].speed));
  json["cable"] = cable_of(found.link);
  if (!found.remark.empty()) json["remark"] = found.remark;
  if (found.kind == Difference::Kind::missing) return json;
  json["found"] = ends(found.a, found.b);
  json["found"]["speed_gbps"] = found.speed == Speed{} ? Json() : to_json(in_gbps(found.speed));
  if (found.kind != Difference::Kind::miswired) return json;
  json["effect"] = name_of(found.effect);
  json["swapped_with"] = found.swapped_with.valid() ? Json(cable_of(found.swapped_with)) : Json();
  return json;
}

}  // namespace

Table fixes_table(const VerificationView& view) {
  return {{{"rack", "Rack"},
           {"u", "U"},
           {"device", "Device"},
           {"interface", "Port"},
           {"fault", "Fault"},
           {"action", "To do"}},
          [view](const RowSink& sink) {
            for (const Fix& fix : view.result.fixes) {
              const Slot slot = fix.where.id.valid() ? view.plan.fabric.devices[fix.where.id].slot : Slot{};
              sink({slot.rack.valid() ? Cell{view.plan.racks[slot.rack].name} : Cell{}, unless_zero(slot.u),
                    fix.where.device, fix.where.port, fix.what, fix.action});
            }
          }};
}

std::string verification_text(const VerificationView& view) {
  constexpr Count most_shown = 60;
  const Verification& result = view.result;
  const AsBuilt& built = view.built;
  std::string read = fmt::format("Read {} from {} ({})", counted(count_of(built.links), "link"),
                                 counted(built.files, "file"), listed(formats_of(built), "and"));
  if (built.switches > 0)
    read += fmt::format(", with {} and {}", counted(built.switches, "switch", "switches"),
                        counted(built.adapters, "adapter"));
  if (built.aggregation_links > 0)
    read += fmt::format("; {} to aggregation nodes, inside the switches",
                        counted(built.aggregation_links, "more leads", "more lead"));
  if (result.outside > 0) read += fmt::format("; {} outside what was asked for", counted(result.outside, "is", "are"));
  std::string text =
      wrapped(fmt::format("{}. Checked {} of the {} planned.", read,
                          result.judged == result.planned ? "all" : grouped(result.judged), grouped(result.planned)),
              0, 0);
  text += "\n" + table_text({{{"kind"}, {"links"}}, [&](const RowSink& sink) {
                               sink({"matched", result.matched});
                               for (std::size_t kind = 0; kind < difference_keys.size(); ++kind) {
                                 const Count links = std::ranges::count(
                                     result.differences, static_cast<Difference::Kind>(kind), &Difference::kind);
                                 if (links > 0 || kind < 3)
                                   sink({replace_all(difference_keys.at(kind), "_", " "), links});
                               }
                             }});
  if (result.fixes.empty())
    return text + "\nAll that was judged is as planned." +
           (result.judged < result.planned
                ? fmt::format(" The files do not cover the other {}.\n", grouped(result.planned - result.judged))
                : "\n");
  const Count harmless = std::ranges::count(result.fixes, true, &Fix::harmless);
  text += fmt::format("\n{}{}\n", counted(count_of(result.fixes), "fix", "fixes"),
                      harmless > 0 ? fmt::format(", {} of them harmless to leave", harmless) : "");
  Count shown = 0;
  std::string rack = "?";
  fixes_table(view).for_each([&](Row row) {
    if (++shown > most_shown) return;
    if (const std::string own = to_text(row[0]); std::exchange(rack, own) != own)
      text += own.empty() ? "\nIn no rack of the plan\n" : fmt::format("\nRack {}\n", own);
    text += wrapped(printable(fmt::format("{}{}: {}", rack.empty() ? "" : "U" + to_text(row[1]) + " ", to_text(row[4]),
                                          to_text(row[5]))),
                    2, 6);
  });
  return text + (shown > most_shown
                     ? fmt::format("\nAnd {} more; -o fixes.csv writes them all.\n", grouped(shown - most_shown))
                     : "");
}

std::string verification_json(const VerificationView& view) {
  const Verification& result = view.result;
  const AsBuilt& built = view.built;
  Json json{{"read",
             {{"formats", formats_of(built)},
              {"files", built.files},
              {"links", built.links.size()},
              {"switches", built.switches},
              {"adapters", built.adapters},
              {"aggregation_links", built.aggregation_links},
              {"outside", result.outside}}},
            {"planned", result.planned},
            {"judged", result.judged},
            {"matched", result.matched}};
  for (const char* key : difference_keys) json[key] = Json::array();
  for (const Difference& found : result.differences)
    json[difference_keys.at(static_cast<std::size_t>(found.kind))].push_back(difference_json(found, view));
  json["fixes"] = to_json(fixes_table(view));
  json["warnings"] = to_json(warnings_table(result.warnings));
  return json_text(json);
}

}  // namespace fabricbom::core
