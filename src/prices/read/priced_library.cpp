#include "prices/read/priced_library.hpp"

#include "prices/prices_file.hpp"
#include "prices/read/price_lists.hpp"

namespace fabricbom::core {

Library priced_library(const Request& request, const std::vector<FileBytes>& price_lists, Warnings& warnings) {
  std::vector<PriceList> lists = read_price_lists(price_lists, *request.catalog);
  accept_queries(lists, request.scenario.commerce.accepted);
  return library_with(*request.catalog,
                      prices_file(prices_for_catalog(request, lists, warnings).prices, *request.catalog));
}

}  // namespace fabricbom::core
