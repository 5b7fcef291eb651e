#include "quotes/questions_reader.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include "formats/files/embedded.hpp"
#include "formats/yaml/document.hpp"
#include "scenario/read/scenario_document.hpp"

namespace fabricbom::core {
namespace {

std::map<std::string, std::string> placeholders_of(const Request& likely) {
  const Catalog& catalog = *likely.catalog;
  const SystemSpec& system = likely.scenario.systems.front();
  const SystemModel& model = catalog.systems[system.model];
  const Count gpus = system.unit == SizeUnit::gpus
                         ? *system.size
                         : *system.size * model.gpus() / (system.unit == SizeUnit::racks ? model.racks() : 1);
  const Count half = round_up(gpus / 2, model.gpus());
  std::map<std::string, std::string> words{{"@half@", std::to_string(half)},
                                           {"@rest@", std::to_string(gpus - half)},
                                           {"@maker@", catalog.part(system.model).maker}};
  if (!model.often_with.empty()) words["@other@"] = model.often_with;
  for (const NetworkSpec& network : likely.scenario.networks) {
    if (!is_compute(network.kind)) words["@others_off@"] += fmt::format("networks.{}=off\n", network.name());
  }
  return words;
}

}  // namespace

std::vector<Question> open_questions(const Request& likely, const std::vector<std::string>& sets) {
  const EmbeddedFile& file = embedded_file("templates/demand.yaml");
  const Node root = parse_document({std::string(file.path), std::string(file.text)});
  const auto fill = [words = placeholders_of(likely)](std::string text) {
    for (const auto& [name, word] : words) {
      if (const std::size_t at = text.find(name); at != std::string::npos) text.replace(at, name.size(), word);
    }
    return text;
  };
  const auto is_set = [&](const Node& key) {
    return std::ranges::any_of(sets, [&](const std::string& set) {
      const std::string own = lowercase(parse_override(set).key) + ".";
      // A key further out may hold this one among its own.
      return own.starts_with(key.text + ".") ||
             (key.text.starts_with(own) &&
              lowercase(set).find(key.text.substr(key.text.rfind('.') + 1), own.size()) != std::string::npos);
    });
  };
  std::vector<Question> questions;
  for (const Node& node : root.find("questions")->children) {
    Question question{node.key, fill(node.find("ask")->text)};
    if (std::ranges::any_of(node.find("keys")->children, is_set) || question.ask.find('@') != std::string::npos)
      continue;
    for (const Node& entry : node.find("answers")->children) {
      Answer& answer = question.answers.emplace_back(Answer{fill(entry.key)});
      for (const Node& item : entry.children) {
        for (const std::string& set : split(fill(item.text), '\n')) answer.sets.push_back(set);
      }
      std::erase(answer.sets, "");
    }
    questions.push_back(std::move(question));
  }
  return questions;
}

}  // namespace fabricbom::core
