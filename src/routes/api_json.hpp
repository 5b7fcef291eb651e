// What the planner's routes read from a request, and the parts that their answers share.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>
#include "formats/html/html.hpp"
#include "formats/json/json.hpp"
#include "routes/designs.hpp"

namespace fabricbom::core {

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  std::string download_name;
  std::shared_ptr<std::FILE> file;  ///< in place of `body`, which would hold hundreds of megabytes
};

Reply json_answer(const Json& json, int status = 200);
Reply error_answer(int status, const std::string& code, const std::string& message, const std::string& help);

/// Throws Json::exception if it is not JSON.
Json parse_request(const std::string& body);
Source scenario_in(const Json& request, const std::string& key);
/// From `{name, base64}`.
FileBytes file_in(const Json& file);
/// A list of those; none if the key is absent.
std::vector<FileBytes> files_in(const Json& request, const std::string& key);
/// The scenario under this key, with the request's files.
Submission design_in(const Json& request, const std::string& key);

Json price_lists_json(const std::vector<FileBytes>& lists);
Json views_json(const std::vector<View>& views);
Json errors_json(const Failure& failure);

}  // namespace fabricbom::core
