#include "server/http_server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <semaphore>
#include <thread>

namespace fabricbom::core {

namespace {

constexpr int most_connections = 256;

void send_file(const std::shared_ptr<std::FILE>& file, const std::string& type, httplib::Response& response) {
  struct stat status {};
  fstat(fileno(file.get()), &status);
  response.set_content_provider(
      status.st_size, type, [file](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        std::vector<char> block(std::min<std::size_t>(length, 1 << 20));
        const ssize_t bytes = pread(fileno(file.get()), block.data(), block.size(), static_cast<off_t>(offset));
        return bytes > 0 && sink.write(block.data(), bytes);
      });
}

void send(const Reply& answer, httplib::Response& response) {
  response.status = answer.status;
  if (!answer.file) return response.set_content(answer.body, answer.type);
  response.set_header("Content-Disposition", fmt::format("attachment; filename=\"{}\"", answer.download_name));
  send_file(answer.file, answer.type, response);
}

httplib::Server::HandlerResponse admit(const httplib::Request& request, httplib::Response& response,
                                       const Listener& listener) {
  HttpHeaders headers;
  for (const auto& [name, value] : request.headers) {
    std::string& all = headers[lowercase(name)];
    all += (all.empty() ? "" : ",") + value;
  }
  // The library has no switch for these. Its Brotli takes longer than a plan, and every answer is made anew, so it has
  // no ranges.
  auto& own = const_cast<httplib::Request&>(request);
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
  const std::optional<Reply> refusal = refusal_for(request.method, headers, listener);
  if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
  send(*refusal, response);
  return httplib::Server::HandlerResponse::Handled;
}

/// A connection keeps its thread for as long as its client takes, so a fixed few would let slow clients shut out the
/// others. Each gets its own, up to a number that bounds the memory of their bodies.
class ConnectionThreads : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> serve) override {
    free_->acquire();
    const auto run = [serve = std::move(serve), free = free_] {
      serve();
      free->release();
    };
    try {
      std::thread(run).detach();
    } catch (const std::system_error&) {
      run();  // the system has no more threads
    }
  }
  void shutdown() override {}

 private:
  std::shared_ptr<std::counting_semaphore<most_connections>> free_ =
      std::make_shared<std::counting_semaphore<most_connections>>(most_connections);
};

}  // namespace

void serve_planner(PlannerApi& api, const Listener& listener, int port, const std::function<void(int)>& on_listening) {
  httplib::Server server;
  server.new_task_queue = [] { return new ConnectionThreads; };
  // The unread body of a refused request would be taken for the next request, with whatever headers it pleased.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(most_body_bytes);
  server.set_tcp_nodelay(true);
  // The library's own choice would let a second server share the port.
  socket_t listening = INVALID_SOCKET;
  server.set_socket_options([&listening](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    listening = socket;
  });
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; "
                               "form-action 'none'; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler(
      [&](const httplib::Request& request, httplib::Response& response) { return admit(request, response, listener); });
  // Bounded, as the regular expressions recurse for each character.
  const char* any_path = "[^]{0,200}";
  server.Get(any_path, [&](const httplib::Request& request, httplib::Response& response) {
    send(api.get(request.path), response);
  });
  server.Post(any_path, [&](const httplib::Request& request, httplib::Response& response) {
    send(api.post(request.path, request.body), response);
  });

  const int bound = port == 0                                     ? server.bind_to_any_port(listener.address)
                    : server.bind_to_port(listener.address, port) ? port
                                                                  : -1;
  if (bound < 0)
    reject({}, "cannot-listen", fmt::format("cannot listen on port {} of {}", port, listener.address),
           "another program may have the port: give another with --port, or 0 for any; --listen takes an address of "
           "this machine");
  // The library's queue of 5 connections is shorter than what one page load opens.
  listen(listening, SOMAXCONN);
  on_listening(bound);
  server.listen_after_bind();
  reject({}, "cannot-listen", "the server can take no more connections", "start it again");
}

}  // namespace fabricbom::core
