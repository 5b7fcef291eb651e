// Which requests the planner answers. Any web page that its user opens can send some to it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "routes/planner_api.hpp"

namespace fabricbom::core {

constexpr Count most_body_bytes = 16'000'000;

struct Listener {
  std::string address = "127.0.0.1";
  std::vector<std::string> host_names;  ///< besides those of loopback
};

/// By lowercase name. The values of a repeated one are joined by commas.
using HttpHeaders = std::map<std::string, std::string>;

/// Judged before the body is read. Nothing if the request may be answered.
std::optional<Reply> refusal_for(const std::string& method, const HttpHeaders& headers, const Listener& listener);

}  // namespace fabricbom::core
