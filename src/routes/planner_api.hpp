// The planner's routes, apart from HTTP and from the browser's worker. docs/browser.md describes them, and they are
// promised for good.
#pragma once

#include <string>
#include "formats/html/templates.hpp"
#include "routes/api_json.hpp"
#include "routes/turnstile.hpp"

namespace fabricbom::core {

/// Several threads may use it at once. It throws nothing.
class PlannerApi {
 public:
  static constexpr Count most_planning = 2;
  static constexpr Count most_waiting = 6;

  PlannerApi(Designs& designs, Templates templates, Progress progress = {});

  [[nodiscard]] Reply get(const std::string& path) const;
  Reply post(const std::string& path, const std::string& body);

 private:
  [[nodiscard]] Json start() const;
  std::shared_ptr<const Report> report_for(const Json& request);
  Reply plan(const Json& request);
  Reply choices(const Json& request);
  Reply search(const Json& request);
  Reply look_up(const Json& request);
  Reply prices(const Json& request);
  Reply job(const Json& request);
  Reply explain(const Json& request);
  Reply fail(const Json& request);
  Reply compare(const Json& request);
  Reply file(const Json& request);

  Designs& designs_;
  Templates templates_;
  Progress progress_;
  Turnstile turnstile_{most_planning, most_waiting};
};

}  // namespace fabricbom::core
