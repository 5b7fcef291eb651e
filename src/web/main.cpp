// The planner's routes for a browser's worker, which templates/web/worker.js calls in place of HTTP.
#include <emscripten.h>

#include <vector>

#include "formats/files/embedded.hpp"
#include "formats/html/templates_reader.hpp"
#include "routes/planner_api.hpp"
#include "routes/scenario_text.hpp"

// Addresses above 2 GB reach JavaScript as negative numbers, hence each `>>> 0`.
// clang-format off
EM_JS_DEPS(planner, "$UTF8ToString");
EM_JS(void, copy_request, (char* to), { HEAPU8.set(Module.request, to >>> 0); });
EM_JS(void, send_progress, (const char* task, int size, double share), { Module.onProgress(UTF8ToString(task >>> 0, size), share); });
EM_JS(void, send_head, (int status, const char* download_name), { Module.onHead(status, UTF8ToString(download_name >>> 0)); });
EM_JS(void, send_bytes, (const char* bytes, int size), { Module.onBytes(HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size)); });
// clang-format on

namespace fabricbom::core {
namespace {

PlannerApi& planner_api() {
  static Designs designs({}, {uploaded(embedded_file("templates/planner/start.yaml").text)});
  static PlannerApi api(designs, read_templates({}), [](std::string_view task, Count done, Count all) {
    send_progress(task.data(), static_cast<int>(task.size()), all > 0 ? quotient(done, all) : 0);
  });
  return api;
}

void send(const Reply& reply) {
  send_head(reply.status, reply.download_name.c_str());
  if (!reply.file) return send_bytes(reply.body.data(), static_cast<int>(reply.body.size()));
  std::vector<char> block(4U << 20U);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), reply.file.get()))
    send_bytes(block.data(), static_cast<int>(size));
}

}  // namespace
}  // namespace fabricbom::core

/// `Module.request` has `size` bytes: a path, a newline and, for a POST, its body.
extern "C" EMSCRIPTEN_KEEPALIVE void answer_request(int size) {
  using namespace fabricbom::core;
  std::string body(size, '\0');
  copy_request(body.data());
  const std::string path = body.substr(0, body.find('\n'));
  body.erase(0, path.size() + 1);
  send(body.empty() ? planner_api().get(path) : planner_api().post(path, body));
}
