// The words of price lists, which the catalog holds as data. docs/catalog.md says what each meaning does.
#pragma once

#include <string>
#include <variant>
#include <vector>
#include "base/text.hpp"

namespace fabricbom::core {

enum class Meaning {
  nothing,  ///< known to be harmless
  doubt,    ///< to be confirmed wherever it stands, even in a title or an SKU
  // What a thing is. Those up to `panel` are in the order of Category.
  network_switch,
  module,
  fiber,
  dac,
  acc,
  aec,
  aoc,
  twisted_pair,
  panel,
  accessory,
  adapter,
  cable,
  // What it is like.
  single_mode,
  multimode,
  om3,
  type_a,
  type_b,
  male,
  female,
  lpo,
  lro,
  dsp,
  ethernet,
  infiniband,
  active,
  breakout,
  dual,
  twin_port,
  compatible,
  any_host,
  for_host,
  warranty,
  component,
  // On what terms it is sold.
  freight,
  duty,
  discount,
  tax,
  total,
  included,
  excluded,
  ex_works,
  thousands,
  pack,
  minimum,
  goods,
  small_print,
  payment,
  each,
  vague,
  date,
  lead_time,
  days,
  working_days,
  weeks,
  months,
  in_stock,
  unavailable,
  on_request,
  place  ///< where a part goes, which is harmless in a BOM alone
};
template <>
struct Spelling<Meaning> {
  static constexpr std::array words{
      "nothing",  "doubt",        "switch",      "module",     "fiber",     "dac",       "acc",          "aec",
      "aoc",      "twisted-pair", "panel",       "accessory",  "adapter",   "cable",     "single-mode",  "multimode",
      "om3",      "type-a",       "type-b",      "male",       "female",    "lpo",       "lro",          "dsp",
      "ethernet", "infiniband",   "active",      "breakout",   "dual",      "twin-port", "compatible",   "any-host",
      "for",      "warranty",     "component",   "freight",    "duty",      "discount",  "tax",          "total",
      "included", "excluded",     "ex-works",    "thousands",  "pack",      "minimum",   "goods",        "small-print",
      "payment",  "each",         "vague",       "date",       "lead-time", "days",      "working-days", "weeks",
      "months",   "in-stock",     "unavailable", "on-request", "place"};
};

/// What a column of a price list holds.
enum class Heading {
  sku,
  maker_part,
  replaces,
  requested,
  specification,
  description,
  category,
  form,
  top,
  standard,
  speed,
  reach,
  length,
  connector,
  end_a,
  end_b,
  fiber,
  fibers,
  polarity,
  gender,
  coding,
  protocol,
  power,
  maker,
  net_price,
  price,
  list_price,
  cost,
  discount,
  surcharge,
  currency,
  per,
  pack,
  from,
  minimum,
  quantity,
  available,
  stock,
  total,
  lead,
  remark,
  ignored
};
template <>
struct Spelling<Heading> {
  static constexpr std::array words{
      "sku",         "maker-part", "replaces", "requested", "specification", "description", "category",
      "form-factor", "top",        "standard", "speed",     "reach",         "length",      "connector",
      "end-a",       "end-b",      "fiber",    "fibers",    "polarity",      "gender",      "coding",
      "protocol",    "power",      "maker",    "net-price", "price",         "list-price",  "cost",
      "discount",    "surcharge",  "currency", "per",       "pack",          "from",        "minimum",
      "quantity",    "available",  "stock",    "total",     "lead-time",     "remark",      "ignored"};
};

/// Words and phrases that all say one thing.
struct Wording {
  std::variant<Meaning, Heading, std::string> sense;  ///< text is a family of optics, such as DR
  std::vector<std::string> known_as;
};

}  // namespace fabricbom::core
