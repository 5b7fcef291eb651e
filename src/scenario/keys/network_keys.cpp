// The keys of a network, in a scenario or in a recipe.
#include <fmt/core.h>
#include <algorithm>

#include "base/limits.hpp"
#include "scenario/keys/sections.hpp"

namespace fabricbom::core::keys {
namespace {

constexpr Count most_ports = limits::cages * limits::ports_per_cage;

Keys collapse_keys(Collapse& step) {
  return {
      Key{"up_to_gpus", step.up_to_gpus, whole(1, limits::gpus), "The largest site that this step serves"}.required(),
      Key{"peer_links", step.peer_links, whole(1, most_ports), "Links between the two switches"}.required()};
}

Type<std::vector<Collapse>> collapse_steps() {
  const Type<std::vector<Collapse>> steps = list(record(collapse_keys));
  return {[read = steps.read](const Node& node, const Reading& reading) {
            std::vector<Collapse> sorted = is_off(node) ? std::vector<Collapse>{} : read(node, reading);
            std::ranges::sort(sorted, {}, &Collapse::up_to_gpus);
            return sorted;
          },
          steps.write, [form = steps.form] { return forms::either(forms::off(), form()); }};
}

Type<NetworkKind> uplink_network() {
  static const std::vector<std::string> names{"converged", "inband"};
  return {[](const Node& node) { return read_word(node, names) == 0 ? NetworkKind::converged : NetworkKind::inband; },
          name_of<NetworkKind>, [] { return forms::word(names); }};
}

Binding ports_by_role(std::map<std::string, Setting<Count>>& ports) {
  return {[&ports](const Node& node, const Reading& reading) {
            std::vector<std::string> roles{std::string(any_switch_role), std::string(any_endpoint_role)};
            for (const SystemModel& system : reading.library.catalog.systems) {
              for (const BoxSet& set : system.boxes) {
                if (!set.switch_model.valid() && std::ranges::count(roles, set.role) == 0) roles.push_back(set.role);
              }
            }
            for_each_entry(node, reading.errors, [&](const Node& entry) {
              ports[roles[read_word(key_of(entry), roles)]] = {Whole{0, 8}(entry), entry.place};
            });
          },
          [&ports](const Writing&) {
            Json json;
            for (const auto& [role, most] : ports) json[role] = *most;
            return json;
          },
          [] { return forms::named(forms::whole(0, 8)); }};
}

/// A figure that is read replaces the whole join of that network, which the recipe may have given by the other figure.
template <class Value>
Binding join_figure(std::vector<JoinSpec>& joins, NetworkKind kind, const Place& place,
                    Setting<Value> JoinSpec::*figure, const Type<Value>& type) {
  return {[&joins, &place, kind, figure, read = type.read](const Node& node, const Reading& reading) {
            JoinSpec join{kind, place};
            join.*figure = {read(node, reading), node.place};
            std::erase_if(joins, [kind](const JoinSpec& earlier) { return earlier.network == kind; });
            joins.push_back(std::move(join));
          },
          [&joins, kind, figure, write = type.write](const Writing& writing) {
            const auto join = std::ranges::find(joins, kind, &JoinSpec::network);
            return join != joins.end() && (*join).*figure ? write(*((*join).*figure), writing) : Json();
          },
          type.form};
}

Keys join_keys(std::vector<JoinSpec>& joins, NetworkKind kind, const Place& place) {
  return {{"oversubscription", join_figure(joins, kind, place, &JoinSpec::oversubscription, ratio()),
           "A copy's host links to all its links out"},
          Key{"bandwidth", join_figure(joins, kind, place, &JoinSpec::bandwidth, speed()),
              "In place of `oversubscription`: between every two copies, over all planes"}
              .instead_of({"oversubscription"}, "each says how many links there are")};
}

Binding other_joins(std::vector<JoinSpec>& joins) {
  static const std::vector<std::string> names{"converged", "storage", "inband", "management"};
  const auto read_join = [&joins](const Node& node, const Reading& reading) {
    const auto kind = read_enum<NetworkKind>(with_text(node, names[read_word(key_of(node), names)]));
    std::erase_if(joins, [kind](const JoinSpec& earlier) { return earlier.network == kind; });
    if (is_off(node)) return;
    read_or_reject(node, join_keys(joins, kind, node.key_place), reading);
    if (std::ranges::count(joins, kind, &JoinSpec::network) == 0)
      reject(node.key_place, "missing-key", fmt::format("'{}' needs `bandwidth` or `oversubscription`", node.key),
             "add `bandwidth: 12.8T`, say");
  };
  return {[read_join](const Node& node, const Reading& reading) {
            for_each_entry(node, reading.errors, [&](const Node& entry) { read_join(entry, reading); });
          },
          [&joins](const Writing& writing) {
            Json json;
            for (const JoinSpec& join : joins) {
              if (join.network != NetworkKind::compute)
                json[std::string(name_of(join.network))] =
                    write_keys(join_keys(joins, join.network, join.place), writing);
            }
            return json;
          },
          [&joins] {
            const Json join = forms::titled("join", forms::either(forms::off(), form_of(join_keys(joins, {}, {}))));
            Keys keys;
            for (const std::string& name : names)
              keys.emplace_back(name, Binding{.form = [&join] { return Json(join); }},
                                "Joins the copies of this network too");
            return form_of(keys);
          }};
}

Keys interconnect_keys(NetworkSpec& spec) {
  return {
      group(hardware_keys(spec)),
      {"link_speed", spec.link_speed, port_speed(), "The speed of each link between two copies",
       "that of the top tier's links"},
      group(join_keys(spec.joins, NetworkKind::compute, spec.place)),
      {"also_joins", other_joins(spec.joins), "Other networks than compute to join, each with one of those two keys"}};
}

/// How hosts attach to the leaves.
Keys host_keys(NetworkSpec& spec) {
  const Key link_speed{"link_speed", spec.link_speed, port_speed(),
                       "The speed of a host link. With it, `links_per_plane` defaults to one for each cage.",
                       "the adapter's speed over its links"};
  // Of these two keys, a saved plan has the one that was given before the one that the planner derived from it.
  const bool speed_first = spec.link_speed.place.source && !spec.links_per_plane.place.source;
  return {
      {"placement", spec.placement, word<Placement>(),
       "Where the leaves stand: amid the hosts of their `pod`; `middle-of-row` or `end-of-row`, in the row of their "
       "hosts; or `top-of-rack`, where each rack has its own and compute has one rail by default",
       "`pod`"},
      Key{"rail_only", spec.rail_only, flag(),
          "Compute only: each rail is a network of its own, with spines only if it needs several leaves", "`false`"}
          .only_if(is_compute(spec.kind)),
      {"planes", spec.planes, whole_or_auto(1, limits::planes),
       "Independent copies of the fabric. `auto`: one for each port of the adapter.", "1"},
      Key(link_speed).only_if(speed_first),
      {"links_per_plane", spec.links_per_plane, whole(1, 128),
       "The links into each plane of one adapter. ConnectX-8 on one Ethernet plane has 2.",
       "the fewest that use the whole adapter"},
      Key(link_speed).only_if(!speed_first),
      {"rails", spec.rails, whole(1, 128), "Leaves that a host attaches to in one plane",
       "compute: one for each NIC; others: 2"},
      Key{"pack_rails", spec.pack_rails, flag(), "Lets a small cluster put several rails on a leaf"}.blank_saved_as(
          false)};
}

Keys leaf_keys(LeafSpec& leaf, bool by_hosts) {
  return {
      group(hardware_keys(leaf)),
      Key{"down", leaf.down, whole(1, most_ports), "Host links of each leaf", "in whole cages, the most for the ratio"}
          .only_if(by_hosts),
      Key{"up", leaf.up, whole(1, most_ports), "Uplinks of each leaf",
          by_hosts ? "in whole cages, the least for the ratio" : "2"}
          .needs(Needs::uplinks)};
}

Keys spine_keys(SpineSpec& spine) {
  return {
      group(hardware_keys(spine)),
      {"even", spine.even, flag(), "Only an even number of spines", "`false`"},
      {"per_plane", spine.per_plane, whole(1, most_ports), "A fixed number of spines, for two tiers"},
      {"reserved", spine.reserved, whole(0, most_ports), "Ports kept free on each spine, at the uplink speed", "0"},
      Key{"oversubscription", spine.oversubscription, ratio(), "Down to up at the spine, with three tiers", "1:1"}
          .needs(Needs::superspines),
      Key{"uplink_speed", spine.uplink_speed, port_speed(), "Between spines and superspines", "`uplink_speed`"}.needs(
          Needs::superspines)};
}

Keys pod_keys(PodSpec& pod, bool by_hosts) {
  return {{"min_leaves", pod.min_leaves, whole(1, most_ports),
           "Leaves in a pod; doubled while there are more pods than a superspine has ports", "half the radix"},
          Key{"by", pod.by, word<PodCut>(), "`rail` cuts each rail into pods by itself", "`unit`"}.only_if(by_hosts)};
}

Keys front_end_keys(NetworkSpec& spec) {
  return {
      {"layout", spec.layout, word<LeafLayout>(),
       "`pooled` takes the fewest leaves that hold all ports, even an odd number", "`rails`"},
      {"collapse", spec.collapse, collapse_steps(), "A list of sizes up to which two switches are joined directly"},
      Key{"on_compute_leaves", spec.on_compute_leaves, flag(),
          "Converged only: [one pair of switches](#one-pair-of-switches) carries this network and the compute network",
          "`false`"}
          .only_if(spec.kind == NetworkKind::converged),
      {"endpoints", endpoints(spec.endpoints),
       "Equipment without GPUs, by a role that you name. `off` or `count: 0` drops one of the recipe's."}};
}

Keys management_keys(NetworkSpec& spec) {
  return {{"uplink_to", spec.uplink_to, uplink_network(),
           "`converged` or `inband` ends the uplinks on that network's leaves, in place of spines of its own"},
          Key{"cage_reserve", spec.cage_reserve, whole(1, 8),
              "With `uplink_to`: leaf cages set aside there for each that is used", "1"}
              .saved_if(spec.uplink_to || spec.cage_reserve.by_user()),
          {"ports_per_device", ports_by_role(spec.ports_per_device),
           "The most management ports to cable, by role: `{nvswitch-tray: 1, switch: 0, endpoint: 0}`", "all"}};
}

/// Of one entry of `networks`, which may also be `on` or `off`.
Key network_form(NetworkKind kind, std::string_view help) {
  const auto form = [kind] {
    NetworkSpec spec;
    spec.kind = kind;
    const std::string title(is_front_end(kind) && kind != NetworkKind::converged ? "front_end" : name_of(kind));
    return forms::titled(title + "_network", forms::either(forms::flag(), form_of(network_keys(spec))));
  };
  return {name_of(kind), Binding{.form = form}, help};
}

}  // namespace

Keys network_keys(NetworkSpec& spec) {
  if (spec.kind == NetworkKind::dci) return interconnect_keys(spec);
  // The management network's leaves follow the racks, so the keys that arrange hosts do not apply to it.
  const bool by_hosts = spec.kind != NetworkKind::management;
  return {
      group(hardware_keys(spec)),
      Key{"topology", spec.topology, Type<std::string>{read_text, as_is, forms::name},
          "`compute2` only: the recipe whose compute network it starts from", "the plan's"}
          .only_if(spec.kind == NetworkKind::compute2),
      {"span", spec.span, word<Span>(), "What one copy of the network serves: the `site`, a `building` or a `hall`",
       "`building`; `hall` if `dci` joins it in a lone building"},
      group(host_keys(spec)).only_if(by_hosts),
      {"uplink_speed", spec.uplink_speed, port_speed(), "The speed of the leaves' uplinks",
       by_hosts ? "`link_speed`" : "100G"},
      Key{"tiers", spec.tiers, whole_or_auto(1, 3),
          "1, 2 or 3. `auto` takes the fewest, and 1 only when a plane has one leaf."}
          .blank_saved_as("auto"),
      Key{"oversubscription", spec.oversubscription, ratio(), "Down to up at the leaf", "1:1"}
          .needs(Needs::uplinks)
          .only_if(by_hosts),
      {"leaf", leaf_keys(spec.leaf, by_hosts), "The leaves, and the links that come up to them"},
      Key{"fit_leaves", spec.fit_leaves, flag(),
          "Takes `leaf.down` and `leaf.up` as the most: shares hosts evenly among the leaves, and buys only the "
          "uplinks "
          "that they need",
          "`false`"}
          .only_if(by_hosts),
      Key{"whole_racks", spec.whole_racks, flag(),
          "A leaf serves whole racks. `false` lets a rack be split between the leaves of a rail.", "`false`"}
          .only_if(by_hosts),
      {"within_halls", spec.within_halls, flag(),
       "No leaf or pod serves two halls, and spines that do stand in the core rooms", "`false`"},
      {"cheapest_split", spec.cheapest_split, flag(),
       "Tries every size of pod from `pod.min_leaves` up, and with `fit_leaves` every split of a leaf's ports, and "
       "takes the [cheapest](methods.md#sizing)",
       "`false`"},
      Key{"spine", spine_keys(spec.spine), "The spines, and the links that come up to them"}.needs(Needs::spines),
      Key{"superspine", hardware_keys(spec.superspine), "The superspines, and the links that come up to them"}.needs(
          Needs::superspines),
      Key{"pod", pod_keys(spec.pod, by_hosts), "How leaves are grouped, with three tiers"}.needs(Needs::superspines),
      {"two_tiers_up_to", spec.two_tiers_up_to, whole(1, most_ports),
       "With `tiers: auto`, the most leaves in a plane of two tiers", "the spine's radix"},
      Key{"fabric_managers", spec.fabric_managers, whole(0, 16),
          "InfiniBand only: for each [subnet](methods.md#infiniband-subnets) in each copy, with two links each. Full "
          "leaves get another unit for them.",
          "0; 2 where routers join subnets"}
          .only_if(by_hosts),
      group(front_end_keys(spec)).only_if(is_front_end(spec.kind)),
      group(management_keys(spec)).only_if(!by_hosts)};
}

Binding networks() {
  return {.write =
              [](const Writing& writing) {
                Json json = Json::object();
                for (const NetworkKind kind : writing.scenario.recipe.networks)
                  json[std::string(name_of(kind))] = "off";
                for (const NetworkSpec& spec : writing.scenario.networks)
                  json[std::string(spec.name())] = record(network_keys).write(spec, writing);
                return json;
              },
          .form =
              [] {
                return form_of(
                    {network_form(NetworkKind::compute, "The network between GPUs"),
                     network_form(NetworkKind::compute2, "A second one, for the systems with `network: compute2`"),
                     network_form(NetworkKind::converged, "Storage and in-band traffic on one network"),
                     network_form(NetworkKind::storage, "The storage network; needs `converged: off`"),
                     network_form(NetworkKind::inband, "The in-band network; needs `converged: off`"),
                     network_form(NetworkKind::dci, "The interconnect between halls or buildings"),
                     network_form(NetworkKind::management, "The out-of-band management network")});
              }};
}

}  // namespace fabricbom::core::keys
