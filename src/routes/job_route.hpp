// /api/job: the work of `demand`, `offer`, `check`, `rfq`, `quote` and `ledger`, on files that the page sends.
#pragma once

#include "routes/api_json.hpp"

namespace fabricbom::core {

Reply answer_job(const Json& request, const Designs& designs, const Progress& progress);

}  // namespace fabricbom::core
