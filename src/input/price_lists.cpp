#include "input/price_lists.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace fabricbom::core {

std::vector<PriceList> read_price_lists(const std::vector<FileBytes>& files, const Catalog& catalog) {
  std::vector<PriceList> lists;
  Errors errors;
  for (const FileBytes& file : files) {
    errors.attempt([&] {
      for (PriceList& list : read_price_lists(file, catalog)) {
        if (std::ranges::count(lists, list.name, &PriceList::name) > 0)
          list.name += fmt::format(" ({})", lists.size() + 1);
        lists.push_back(std::move(list));
      }
    });
  }
  errors.throw_if_any();
  return lists;
}

}  // namespace fabricbom::core
