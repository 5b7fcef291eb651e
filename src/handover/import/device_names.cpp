#include "handover/import/device_names.hpp"

namespace fabricbom::core {
namespace {

/// All of an IP address.
std::string_view without_domain(std::string_view name) {
  return name.find_first_not_of("0123456789.") == std::string_view::npos ? name : name.substr(0, name.find('.'));
}

}  // namespace

DeviceNames::DeviceNames(const AsBuilt& built) : words_(built.words) {
  for (const ListedDevice& own : built.listed) add(own.device);
  for (const SeenLink& link : built.links) {
    add(link.a);
    add(link.b);
  }
}

void DeviceNames::add(const SeenEnd& end) {
  if (end.nameless || !end.device.valid()) return;
  const std::string_view name = without_domain(words_[end.device]);
  const std::string domain = lowercase(words_[end.device].substr(name.size()));
  Spellings& own = by_short_name_.try_emplace(lowercase(name), Spellings{std::string(name)}).first->second;
  own.is_whole = own.is_whole || !end.may_be_cut || !domain.empty();
  if (domain.starts_with(own.longest_domain)) {
    own.longest_domain = domain;
  } else if (!own.longest_domain.starts_with(domain)) {
    own.has_namesakes = true;
  }
}

const std::string& DeviceNames::of(const SeenEnd& end) {
  const auto [known, is_new] = known_.try_emplace({end.device, end.may_be_cut});
  if (is_new) known->second = find(end);
  if (!is_plain_name(known->second)) known->second.clear();
  return known->second;
}

std::vector<std::string> DeviceNames::perhaps_cut() const {
  std::vector<std::string> names;
  for (auto own = by_short_name_.begin(); own != by_short_name_.end(); ++own) {
    const auto next = std::next(own);
    if (!own->second.is_whole && (next == by_short_name_.end() || !next->first.starts_with(own->first)))
      names.push_back(own->second.name);
  }
  return names;
}

std::string DeviceNames::find(const SeenEnd& end) const {
  const std::string_view text = words_[end.device];
  // An unmanaged InfiniBand switch has a factory's description, and then its GUID in brackets.
  if (end.nameless && end.form == SeenEnd::PortForm::number) {
    const std::string_view key = text.substr(text.rfind('('));
    return "switch-" + letters_of(key.substr(key.find_first_of("x-") + 1));
  }
  if (end.nameless || text.empty()) return "";
  const auto own = by_short_name_.find(lowercase(without_domain(text)));
  if (own->second.has_namesakes) return without_domain(text) == text ? "" : lowercase(text);
  std::vector<std::string> longer;
  for (auto next = std::next(own); !own->second.is_whole && longer.size() < 2 && next != by_short_name_.end() &&
                                   next->first.starts_with(own->first);
       ++next)
    longer.push_back(next->second.name);
  return longer.empty() ? own->second.name : longer.size() == 1 ? longer[0] : "";
}

}  // namespace fabricbom::core
