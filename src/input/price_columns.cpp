#include "input/price_columns.hpp"

#include <algorithm>
#include <unordered_map>
#include "base/text.hpp"
#include "input/sheet_numbers.hpp"

namespace fabricbom::core {
namespace {

/// In the order of Heading; of two names in one sheet, the earlier counts.
constexpr std::array<std::string_view, static_cast<std::size_t>(Heading::count)> heading_names{
    "yoursku sku oursku suppliersku vendorsku yourpartnumber ourpartnumber supplierpartnumber vendorpartnumber "
    "offeredpart partnumber partno partnr partnum pn part productcode productnumber productid pid "
    "itemnumber itemno itemcode itemname articlenumber articleno article artikelnummer artnr artikel reference ref "
    "modelnumber model ordercode ordernumber code product item",
    "manufacturerpartnumber manufacturerpartno manufacturerpn mfrpartnumber mfrpartno mfrpart mfrpn mfgpartnumber "
    "mfgpartno mfgpart mfgpn mpn herstellernummer herstellernr herstnr herstartnr herstellerartikelnummer "
    "herstellerartnr",
    "replaces replacespart replacesoempart oempartnumber oempartno oempart oempn oemequivalent oemreference oem "
    "equivalent equivalentto equivalentpart crossreference crossref replacementfor compatiblepart partreplaced",
    "requestedspecification",
    "offeredspecification specification spec specs",
    "description productdescription itemdescription partdescription productname name desc bezeichnung beschreibung "
    "designation",
    "category type producttype kind cabletype",
    "formfactor formfactorandtop formfactortop form package",
    "top toptype heatsink housing",
    "standard optics opticstype pmd opticalstandard",
    "speed datarate rate",
    "reach maxreach distance maxdistance range",
    "length cablelength len lnge",
    "connector connectors connectortype opticalconnector interface",
    "enda connectora aend",
    "endb connectorb bend",
    "fiber fibre fibertype fibretype media mode",
    "fibercount fibrecount fibers fibres",
    "polarity polaritt",
    "gender pins",
    "hostcoding coding codedfor host hosts compatibility compatiblewith compatible vendorcoding compatiblebrand "
    "compatiblebrands platform",
    "protocol",
    "power maxpower powerconsumption",
    "unitnetprice netunitprice netprice net unitnet yourprice customerprice quotedprice quoteprice offerprice "
    "sellingprice sellprice saleprice salesprice discountedprice resellerprice partnerprice dealerprice ourprice "
    "specialprice preisnetto nettopreis netto prixnet",
    "unitprice price priceeach priceperunit priceperpiece priceunit each einzelpreis stckpreis preis prixunitaire prix "
    "precio",
    "unitlistprice listprice list msrp rrp listenpreis",
    "unitcost cost costeach",
    "discount disc discountpercent rabatt remise",
    "currency curr ccy whrung devise",
    "per priceper uom unitofmeasure preiseinheit pe unit",
    "pack packsize packqty packquantity ordermultiple multiple vpe verpackungseinheit",
    "fromqty qtyfrom fromquantity quantityfrom from break pricebreak qtybreak quantitybreak breakqty tier abmenge",
    "minimumorder minorder moq minimumorderquantity minorderqty minqty minquantity minimumquantity minimumqty minimum "
    "mindestmenge mindestbestellmenge mindestabnahme",
    "quantity qty menge",
    "totalprice total extendednetprice extendedprice extprice extended linetotal amount gesamtpreis",
    "leadtime lead estimatedleadtime delivery deliverytime availability lieferzeit"};

struct HeadingName {
  Heading heading = Heading::sku;
  std::size_t rank = 0;
};

const std::unordered_map<std::string, HeadingName>& known_headings() {
  static const auto known = [] {
    std::unordered_map<std::string, HeadingName> names;
    for (std::size_t heading = 0; heading < heading_names.size(); ++heading) {
      for (const std::string& name : split(heading_names.at(heading), ' '))
        names[name] = {static_cast<Heading>(heading), names.size()};
    }
    return names;
  }();
  return known;
}

bool is_price(Heading heading) { return heading >= Heading::net_price && heading <= Heading::cost; }

/// The letters of a heading without those of its currency.
std::string heading_key(const std::string& text, const std::optional<Currency>& currency) {
  // "(USD, FOB)" says nothing more that counts; "(per 100)" and "(weeks)" do.
  const std::size_t open = text.find('(');
  const bool aside = currency && open != std::string::npos &&
                     text.find_first_of("0123456789/", open) == std::string::npos &&
                     lowercase(text).find("per", open) == std::string::npos;
  std::string key = letters_of(aside ? text.substr(0, open) : text);
  if (!currency) return key;
  for (const std::string& word : {"in" + lowercase(currency->name()), lowercase(currency->name())}) {
    if (const std::size_t at = key.find(word); at != std::string::npos) return key.erase(at, word.size());
  }
  for (const std::string_view rest : {"us", "rmb", "in"}) {
    if (key.ends_with(rest)) key.resize(key.size() - rest.size());
  }
  return key;
}

bool suits(Heading heading, std::string_view unit) {
  if (unit.empty()) return true;
  if (heading == Heading::reach || heading == Heading::length)
    return is_one_of(unit, {"m", "meters", "metres", "inm", "km", "ft", "feet", "cm"});
  if (heading == Heading::lead)
    return is_one_of(unit, {"weeks", "wks", "wk", "w", "inweeks", "days", "d", "indays", "months"});
  if (is_price(heading))
    return unit.starts_with("per") || is_one_of(unit, {"each", "ea", "pc", "piece", "unit", "net", "exvat", "exclvat",
                                                       "100", "1000", "m", "pack"});
  return (heading == Heading::speed && is_one_of(unit, {"g", "gbs", "gbps"})) ||
         (heading == Heading::power && unit == "w") || (heading == Heading::specification && unit == "ifitdiffers");
}

/// "1-9", "50+", ">= 100", "Price 1000 pcs": the quantity that it starts at.
std::optional<Count> break_in(const GridCell& cell, const std::string& key) {
  std::string words = key;
  std::erase_if(words, is_digit);
  for (const std::string_view word :
       {"unitprice", "netprice", "price", "preis",  "quantity", "qty", "pieces", "piece", "units", "unit", "pcs",
        "pc",        "from",     "andup", "ormore", "stck",     "stk", "to",     "at",    "ab",    "k"}) {
    if (const std::size_t at = words.find(word); at != std::string::npos) words.erase(at, word.size());
  }
  const WrittenNumber number = split_number(cell);
  if (!words.empty() || number.digits.empty() || cell.kind == GridCell::Kind::date || number.before.ends_with('/'))
    return std::nullopt;
  // A bare number after "Price" is as likely a year.
  if (!number.before.empty() && number.after.empty() && number.digits.size() == 4 && number.digits.starts_with("20") &&
      number.digits != "2000")
    return std::nullopt;
  try {
    const bool up_to = number.before.ends_with('<') || number.before.ends_with("<=") || number.before.ends_with("≤");
    return up_to ? 1 : std::max<Count>(1, count_in(number) + (number.before.ends_with('>') ? 1 : 0));
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<PriceColumns> read_price_header(const GridRow& row) {
  constexpr std::size_t longest_heading = 60;
  PriceColumns columns{.width = row.cells.size()};
  std::array<std::size_t, heading_names.size()> ranks{};
  std::array<std::optional<std::size_t>, heading_names.size()> rivals;
  for (std::size_t index = 0; index < row.cells.size(); ++index) {
    const GridCell& cell = row.cells[index];
    if (cell.text.empty() || cell.text.size() > longest_heading) continue;
    PriceColumn column{.index = index, .currency = currency_named_in(cell.text)};
    const std::string key = heading_key(cell.text, column.currency);
    if (const std::optional<Count> from = break_in(cell, key)) {
      column.from = *from;
      columns.prices.push_back(column);
      continue;
    }
    columns.unknown.push_back(index);
    for (std::size_t size = key.size() + 1; size-- > 0;) {
      // A column that is headed by a currency alone has the prices.
      const auto name = known_headings().find(key.empty() && column.currency ? "price" : key.substr(0, size));
      if (name == known_headings().end() || !suits(name->second.heading, key.substr(size))) continue;
      const auto heading = static_cast<std::size_t>(name->second.heading);
      column.unit = key.substr(size);
      if (name->second.heading != Heading::discount || !columns[Heading::discount]) columns.unknown.pop_back();
      if (columns.by_heading.at(heading) && (is_price(name->second.heading) || name->second.rank == ranks.at(heading)))
        rivals.at(heading) = index;
      if (!columns.by_heading.at(heading) || name->second.rank < ranks.at(heading)) {
        columns.by_heading.at(heading) = column;
        ranks.at(heading) = name->second.rank;
      }
      break;
    }
  }
  // Breaks out of order have been misunderstood, as when "100-999" has lost its dash.
  if (!std::ranges::is_sorted(columns.prices, {}, &PriceColumn::from) &&
      !std::ranges::is_sorted(columns.prices, std::greater{}, &PriceColumn::from))
    columns.rival = std::ranges::max_element(columns.prices, {}, &PriceColumn::from)->index;
  for (const Heading kind : {Heading::net_price, Heading::price, Heading::list_price, Heading::cost}) {
    if (!columns[kind]) continue;
    // Beside breaks, a plain price is that of one piece, and a list price is passed over.
    if (columns.prices.empty() ||
        (kind <= Heading::price && std::ranges::count(columns.prices, 1, &PriceColumn::from) == 0)) {
      columns.prices.push_back(columns[kind].value());
      columns.price_kind = kind;
      if (!columns.rival) columns.rival = rivals.at(static_cast<std::size_t>(kind));
    }
    break;
  }
  std::ranges::stable_sort(columns.prices, {}, &PriceColumn::from);
  const bool names_things =
      std::ranges::any_of(std::array{Heading::sku, Heading::maker_part, Heading::replaces, Heading::requested,
                                     Heading::specification, Heading::description},
                          [&](Heading own) { return columns[own].has_value(); });
  return names_things && !columns.prices.empty() ? std::optional(std::move(columns)) : std::nullopt;
}

}  // namespace fabricbom::core
