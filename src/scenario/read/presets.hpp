// A recipe's keys for one network, as they apply to a scenario's systems.
#pragma once

#include "scenario/keys/key.hpp"

namespace fabricbom::core {

/// Null if there is none of that name.
const Node* find_recipe(const Library& library, std::string_view name);

/// Sets the keys that `node` has, and leaves the others as they are.
void read_network_keys(const Node& node, NetworkSpec& spec, const keys::Reading& reading);

/// `network` is the recipe's entry, or null. With `like: RECIPE` it starts from that recipe's network, and with a list
/// of switches it takes the first that all the systems' adapters can face at their best speed and lane rate.
NetworkSpec read_preset(NetworkKind kind, const Node* network, const keys::Reading& reading);

/// A recipe's keys for a network; for a `compute2` that it lacks, those of its `compute`. Null if it has none, or is
/// null.
const Node* preset_in(const Node* recipe, NetworkKind kind);

}  // namespace fabricbom::core
