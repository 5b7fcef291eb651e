#include "server/admission.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <algorithm>
#include <charconv>

namespace fabricbom::core {

namespace {

constexpr int forbidden = 403;
constexpr int method_not_allowed = 405;
constexpr int length_required = 411;
constexpr int too_large = 413;
constexpr int unsupported_type = 415;

/// Without the port, which a tunnel may have changed, and without brackets.
std::string name_in_host(const std::string& host) {
  const std::size_t port = host.find_last_not_of("0123456789");
  const std::string name = port != std::string::npos && host[port] == ':' ? host.substr(0, port) : host;
  return name.starts_with('[') && name.ends_with(']') ? name.substr(1, name.size() - 2) : name;
}

bool is_ip_address(const std::string& name) {
  in6_addr address{};
  return inet_pton(AF_INET, name.c_str(), &address) == 1 || inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

/// A foreign page can point its own name at this machine, but it cannot make the browser send another name.
bool is_own_host(const std::string& name, const Listener& listener) {
  const bool everywhere = listener.address == "0.0.0.0" || listener.address == "::";
  return name == "localhost" || name == "127.0.0.1" || name == "::1" || same_name(name, listener.address) ||
         (everywhere && is_ip_address(name)) || std::ranges::any_of(listener.host_names, [&](const std::string& own) {
           return same_name(name_in_host(own), name);
         });
}

}  // namespace

std::optional<Reply> refusal_for(const std::string& method, const HttpHeaders& headers, const Listener& listener) {
  const auto header = [&](const char* name) { return headers.contains(name) ? lowercase(headers.at(name)) : ""; };
  const std::string host = header("host");
  if (!is_own_host(name_in_host(host), listener))
    return error_answer(forbidden, "foreign-host", fmt::format("this server does not go by '{}'", host),
                        "use the address that it printed, or start it with --allow-host NAME");
  if (headers.contains("origin") && header("origin") != "http://" + host && header("origin") != "https://" + host)
    return error_answer(forbidden, "foreign-origin", "a page of another site may not use this server",
                        "open the planner itself");
  if (method == "GET" || method == "HEAD") return std::nullopt;
  if (method != "POST") return error_answer(method_not_allowed, "bad-request", "only GET and POST are served", "");
  // A body in chunks, or a packed one, could be of any size.
  const std::string length = header("content-length");
  if (length.empty() || length.find_first_not_of("0123456789") != std::string::npos ||
      headers.contains("transfer-encoding") || headers.contains("content-encoding"))
    return error_answer(length_required, "bad-request", "the request does not state its size",
                        "send it unpacked, with a Content-Length");
  if (Count bytes = 0;
      std::from_chars(length.data(), length.data() + length.size(), bytes).ec != std::errc() || bytes > most_body_bytes)
    return error_answer(too_large, "limit",
                        fmt::format("the request is larger than the limit of {} bytes", grouped(most_body_bytes)),
                        "use a shorter price list, or the command line");
  if (!header("content-type").starts_with("application/json"))
    return error_answer(unsupported_type, "bad-request", "the request is not marked as JSON",
                        "send Content-Type: application/json");
  return std::nullopt;
}

}  // namespace fabricbom::core
