#include "routes/api_json.hpp"

#include <fmt/core.h>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include "routes/scenario_form.hpp"
#include "routes/scenario_text.hpp"

namespace fabricbom::core {

namespace {

namespace codecs = boost::archive::iterators;

std::string from_base64(std::string text, const std::string& name) {
  using Decoder = codecs::transform_width<codecs::binary_from_base64<const char*>, 8, 6>;
  text.erase(text.find_last_not_of('=') + 1);
  if (!std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c) || c == '+' || c == '/'; }))
    reject({}, "bad-value", fmt::format("the file {} is not in base64", name),
           "encode the bytes of its file, with no line breaks");
  std::string bytes;
  std::copy_n(Decoder(text.data()), text.size() * 6 / 8, std::back_inserter(bytes));
  return bytes;
}

std::string to_base64(const std::string& bytes) {
  using Encoder = codecs::base64_from_binary<codecs::transform_width<const char*, 6, 8>>;
  return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()))
      .append((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace

Reply json_answer(const Json& json, int status) {
  return {status, "application/json; charset=utf-8",
          with_attachment_names(json.dump(-1, ' ', false, Json::error_handler_t::replace))};
}

Reply error_answer(int status, const std::string& code, const std::string& message, const std::string& help) {
  return json_answer(errors_json(Failure(Fault::bad_input, {{{}, code, message, {help}}})), status);
}

Json parse_request(const std::string& body) {
  return Json::parse(body, [](int depth, Json::parse_event_t, const Json&) {
    constexpr int deepest = 12;
    if (depth > deepest)
      reject({}, "limit", fmt::format("the request is nested more than {} deep", deepest), "send the scenario as text");
    return true;
  });
}

Source scenario_in(const Json& request, const std::string& key) {
  return uploaded(request.at(key).get<std::string>(), key);
}

FileBytes file_in(const Json& file) {
  const auto name = file.at("name").get<std::string>();
  return {name, from_base64(file.at("base64").get<std::string>(), name)};
}

std::vector<FileBytes> files_in(const Json& request, const std::string& key) {
  std::vector<FileBytes> files;
  for (const Json& file : request.value(key, Json::array())) files.push_back(file_in(file));
  return files;
}

Submission design_in(const Json& request, const std::string& key) {
  return {scenario_in(request, key), files_in(request, "prices"), files_in(request, "attachments"),
          files_in(request, "catalogs"), request.value("accept", std::vector<std::string>{})};
}

Json price_lists_json(const std::vector<FileBytes>& lists) {
  Json json = Json::array();
  for (const FileBytes& list : lists)
    json.push_back({{"name", list.path.filename().string()}, {"base64", to_base64(list.bytes)}});
  return json;
}

Json views_json(const std::vector<View>& views) {
  Json json = Json::array();
  for (const View& view : views) json.push_back({{"id", view.id}, {"title", view.title}, {"html", view.body.markup()}});
  return json;
}

Json errors_json(const Failure& failure) {
  constexpr std::size_t most_errors = 20;
  Json errors = Json::array();
  for (const Diagnostic& error : failure.diagnostics()) {
    const Place& place = error.place;
    const bool in_scenario = is_uploaded(place) && place.source->name == "scenario" && place.line > 0;
    const bool in_recipe = place.source && place.source->kind == Source::Kind::recipe;
    const FormPlace form = in_scenario || in_recipe ? form_place(place) : FormPlace{};
    std::vector<std::string> help = error.help;
    if (in_recipe)
      help.push_back(fmt::format("this setting comes from the recipe {}: give your own, or choose another recipe",
                                 std::filesystem::path(place.source->name).stem().string()));
    errors.push_back({{"code", error.code},
                      {"message", error.message},
                      {"help", help},
                      {"place", place.source && !in_recipe ? Json(to_text(place)) : Json()},
                      {"line", in_scenario ? Json(place.line) : Json()},
                      {"column", in_scenario ? Json(place.column) : Json()},
                      {"key", form.key},
                      {"field", to_json(unless_empty(form.field))}});
    if (errors.size() == most_errors) break;
  }
  return {{"fault", failure.fault() == Fault::cannot_build ? "cannot-build" : "bad-input"}, {"errors", errors}};
}

}  // namespace fabricbom::core
