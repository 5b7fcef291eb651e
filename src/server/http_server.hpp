// The planner over HTTP. Nothing else in the project sees cpp-httplib.
#pragma once

#include <functional>
#include "server/admission.hpp"

namespace fabricbom::core {

/// Port 0 is any free one. `on_listening` is told which; after that, this does not return.
void serve_planner(PlannerApi& api, const Listener& listener, int port, const std::function<void(int)>& on_listening);

}  // namespace fabricbom::core
