# The words of price lists. A row with a word that is not here, nor a form factor, maker or part of the catalog, is to
# be confirmed. Letter case, spaces and punctuation do not count, and the longest phrase wins.
# Before calling a word harmless, ask whether a part that has it could be unfit, used, or only a service.
format: 1
vocabulary:
  small-words:
    means: nothing
    known_as: [a, an, the, and, of, in, "on", at, to, by, as, is, are, be, with, our, your, n/a, na, und, mit, et, de, both ends,
               at both ends, per lane, as per, ok, same, see datasheet, as requested, as specified, compliant, section]
  # These two are harmless beside a part, but change what a charge or a discount comes to.
  each-words: {means: each, known_as: [each, ea, per piece, per unit, per pc, per each, per item, per module]}
  vague-words:
    {means: vague, known_as: [up to, over, or, max, maximum, typ, typical, approx, about, option, options, optional, alternatively]}
  sales-words:
    means: nothing
    known_as: [new, brand new, factory new, factory sealed, sealed, original, genuine, oem, generic, standard, std, premium,
               elite, high quality, high performance, high speed, high density, fhd, low power, low latency, low loss,
               ultra low loss, ull, data center, datacenter, data centre, ai, hpc, network, networks, networking, series, grade,
               commercial, com, industrial, third party, 3rd party, made to order, linkx, accessories, other, others,
               miscellaneous, misc, hardware, connectivity, interconnect, interconnects, management, category, range, type,
               types, family, line, catalog, catalogue, list, sheet, quote, quotation, offer, request, project, special, net,
               best seller, spare, spares, compute, storage, fabric, front-end, back-end, east-west, north-south]
  place-words:
    means: place
    known_as: [oob, out of band, in band, inband, mgmt, bmc, ipmi, converged, frontend, backend, scale out, n/s, e/w, uplink, uplinks,
               downlink, downlinks, up, down, link, links, node, nodes, host, hosts, tray, trays, leaves, leafs, spines, superspine,
               superspines, core, border, tor, eor, tier, tiers, plane, planes, rail, pod, pods, su, scalable unit, hall, halls, room,
               row, rows, racks, cabinet, cabinets, site, cluster, side, sides, between, from, inter, intra, cross, per, fabrics,
               ufm, group, equipment, structured, infrastructure, phase, phases]
  conformity:

    means: nothing
    known_as: [rohs, rohs6, reach, taa, ce, fcc, ul, cpr, msa, ieee, "802.3", 802.3ck, 802.3df, 802.3bs, 802.3cu, 802.3cd,
               802.3db, 802.3dj, ieee802.3, cmis, cmis 4.0, cmis 5.0, cmis 5.1, cmis 5.2, cmis 5.3, class 1, tia, iec, uncoded]
  optics-words:
    means: nothing
    known_as: [optic, optics, optical, optisch, pluggable, hot pluggable, hot swappable, pam4, nrz, dom, ddm, ddmi, fec, cdr,
               eml, dml, vcsel, dfb, cwdm, siph, sipho, silicon photonics, coherent, parallel, single lambda,
               lambda, wavelength, wavelengths, single port, port, ports, channel, channels, lane, lanes, top, integrated, form factor, interface,
               duplex, full duplex, distance, short reach, long reach, short range, long range, base, ndr, ndr200, ndr400,
               ndr800, xdr, hdr, hdr100, edr, vpi, spectrum-x, broadcom dsp, marvell dsp, air cooled, switch side, host side,
               nic side, switch to switch, cr, cr2, cr4, cr8, temperature, temp, c-temp, i-temp, power, consumption, um, air,
               supports, supporting, support 2x, support 4x, support 8x]
  cable-words:
    means: nothing
    known_as: [passive, copper, twinax, twinaxial, patch, trunk, plenum, riser, ofnp, ofnr, lszh, lsoh, ls0h, pvc, cm, cmr,
               cmp, cmx, cca, dca, eca, b2ca, round, zipcord, uniboot, booted, push pull, snagless, molded, slim,
               stranded, shielded, unshielded, utp, stp, ftp, sftp, s/ftp, u/utp, f/utp, bend insensitive, bif, g.657.a1,
               g.657.a2, g.652.d, corning, us conec, senko, jacket, indoor, polarity, polarität, polish, gender, insertion loss, il,
               length, long, color, colour, yellow, aqua, magenta, violet, erika violet, lime green, green, blue, black, gray,
               grey, white, orange, red, purple, beige]
  currencies:
    means: nothing
    known_as: [usd, eur, gbp, chf, jpy, cny, rmb, cad, aud, inr, sek, nok, dkk, pln, czk, sgd, hkd, krw, twd, ils, aed, sar,
               brl, mxn, nzd, zar, us, dollar, dollars, euro, euros, canadian, australian, singapore, hong kong, new zealand,
               taiwan, currency]
  landed: {means: nothing, known_as: [ddp, delivered, landed, duty paid, fob destination, free shipping, free delivery, frei haus]}
  before-tax:
    means: nothing
    known_as: [ex vat, excl vat, exc vat, excluding vat, without vat, plus vat, net of vat, ex tax, excl tax, excluding tax,
               before tax, zzgl mwst, ohne mwst, ht]
  not-the-new-part:
    means: doubt
    known_as: [refurbished, refurb, rfb, rf, reconditioned, recertified, remanufactured, renewed, used, pre-owned, second hand,
               pulls, pulled, open box, like new, b-stock, a grade, grade a, b grade, grade b, seconds, surplus, clearance, demo, sample, samples,
               prototype, evaluation, eval, engineering sample, repair, repaired, rma, defective, damaged, as is, untested,
               rental, lease, leased, loan, gebraucht, generalüberholt, reconditionné, svc, indicative, budgetary, millions,
               incl vat, inc vat, including vat, include vat, includes vat, inclusive of vat, vat included, inkl mwst, ttc,
               ftf, increase, increases, rise, uplift, escalation]

  switch-words: {means: switch, known_as: [switch, switches]}
  module-words: {means: module, known_as: [transceiver, transceivers, module, modules, xcvr, modul]}
  fiber-words: {means: fiber, known_as: [fiber, fibre, fibers, fibres, lwl, glasfaser]}
  dac-words: {means: dac, known_as: [dac, dacs, direct attach, direct attached, passive copper, passive twinax, pcc]}
  acc-words: {means: acc, known_as: [acc, accs, lacc, active copper, linear acc, linear active copper]}
  aec-words: {means: aec, known_as: [aec, aecs, active electrical]}
  aoc-words: {means: aoc, known_as: [aoc, aocs, active optical, active fiber]}
  twisted-pair-words: {means: twisted-pair, known_as: [twisted pair, cat6, cat6a, category 6, category 6a]}
  panel-words: {means: panel, known_as: [panel, panels, adapter panel]}
  accessory-words:
    means: accessory
    known_as: [loopback, attenuator, cassette, enclosure, dust cap, dust caps, cleaner, coupler, pigtail, bidi, simplex, bulk,
               unterminated, rollover, type c, polarity c, method c, om1, om2, 62.5/125, cat5, cat5e, fibre channel,
               fiber channel, license, year support, yr support]
  adapter-words: {means: adapter, known_as: [adapter, adapters, nic, nics, supernic, hca, dpu, server, servers, system, systems, rack]}
  any-cable:
    means: cable
    known_as: [cable, cables, cabling, cord, cords, patchcord, jumper, jumpers, patch lead, assembly, assemblies, kabel, patchkabel]

  single-mode-words: {means: single-mode, known_as: [single-mode, smf, sm, os2, os1, monomode, 9/125, 9/125um]}
  multimode-words: {means: multimode, known_as: [multimode, mmf, om4, om5, 50/125, 50/125um]}
  om3-words: {means: om3, known_as: [om3]}
  type-a-words: {means: type-a, known_as: [type a, polarity a, method a, typ a, polarität a, key up to key down]}
  type-b-words: {means: type-b, known_as: [type b, polarity b, method b, typ b, polarität b, crossover, key up to key up]}
  male-words: {means: male, known_as: [male, pinned, with pins, m/m, m to m]}
  female-words: {means: female, known_as: [female, unpinned, no pins, without pins, non-pinned, f/f, f to f]}
  lpo-words: {means: lpo, known_as: [lpo, linear pluggable, linear drive, dsp-free, dsp-less, no dsp, non-dsp, without dsp]}
  lro-words: {means: lro, known_as: [lro, tro, linear receive, half retimed, retimed on transmit]}
  dsp-words: {means: dsp, known_as: [dsp, retimed, fully retimed, dsp-based]}
  ethernet-words: {means: ethernet, known_as: [ethernet, eth, roce, rocev2]}
  infiniband-words: {means: infiniband, known_as: [infiniband, ib]}
  active-words: {means: active, known_as: [active]}
  breakout-words: {means: breakout, known_as: [breakout, splitter, harness, fanout, shuffle, "1:2", "1:4", y cable]}
  dual-words: {means: dual, known_as: [dual, two]}
  twin-port-words: {means: twin-port, known_as: [twin, twin port, dual port, 2x ndr, 2x xdr, 2x hdr]}
  compatible-words:
    means: compatible
    known_as: [compatible, compatible with, compatible for, compatibility, compat, kompatibel, equivalent, equivalent to, equiv,
               replaces, replacement, replacement for, alternative, alternative to, coded, coded for, programmed for]
  any-host-words: {means: any-host, known_as: [multivendor, universal, programmable, any host, any vendor, coded to order]}
  for-words: {means: for, known_as: [for, für, for use with, for use in, used in, used with, used for]}
  warranty-words: {means: warranty, known_as: [warranty, lifetime, limited, guarantee, tested, 100% tested]}
  switch-features:
    means: nothing
    known_as: [based, open ethernet, managed, unmanaged, airflow, p2c, c2p, front to back, back to front, front to rear,
               rear to front, port side intake, port side exhaust, reverse, forward, ac, redundant, x86, secure boot, authentication, depth,
               short depth, tool-less, rackmount, cages, leaf, spine]
  components:
    means: component
    known_as: [heat sink, pull tab, connector, connectors, receptacle, boot, laser, psu, psus, power supply,
               power supplies, fan, fans, cpu, rail kit, 4-post rail kit, rails, cumulus, linux, onie, sonic, nvos, mlnx-os,
               gpu, gpus, liquid-cooled]

  dr-optics: {optics: DR, known_as: [dr]}
  sr-optics: {optics: SR, known_as: [sr, vr, vsr, sl]}
  fr-optics: {optics: FR, known_as: [fr, cwdm]}
  lr-optics: {optics: LR, known_as: [lr]}
  er-optics: {optics: ER, known_as: [er]}
  zr-optics: {optics: ZR, known_as: [zr]}
  psm-optics: {optics: PSM, known_as: [psm]}

  freight-words:
    means: freight
    known_as: [freight, air freight, sea freight, shipping, shipment, carriage, transport, logistics, courier, delivery charge,
               delivery charges, delivery cost, handling, insurance, packing, packaging, fee, fees, surcharge, surcharges,
               charge, charges, customs clearance, fracht, versand, versandkosten]
  duty-words: {means: duty, known_as: [duty, duties, import duty, import duties, customs, tariff, tariffs, zoll]}
  discount-words: {means: discount, known_as: [discount, discounts, rebate, credit, less, "off", reduction, rabatt, nachlass, remise]}
  tax-words: {means: tax, known_as: [vat, tax, taxes, sales tax, gst, mwst, ust, tva]}
  total-words: {means: total, known_as: [total, totals, subtotal, grand total, sum, summe, gesamt, zwischensumme, gesamtsumme]}
  included-words: {means: included, known_as: [included, include, includes, including, incl, inclusive, net of, already]}
  excluded-words:
    means: excluded
    known_as: [excluded, exclude, excludes, excluding, excl, exclusive, not included, not include, do not include, extra,
               additional, plus, add, added, will be added, applies, apply, at cost, zzgl]
  ex-works-words: {means: ex-works, known_as: [exw, ex works, fca, fob, fas, cfr, cif, cpt, cip, dap, ddu, ab werk]}
  thousand-words: {means: thousands, known_as: [k, thousand, thousands, "000", 000s, kusd, keur, kgbp, teur, tusd, tsd]}
  pack-words:
    means: pack
    known_as: [pack, packs, pk, per box, per case, per reel, per pair, per meter, per metre, per foot, per 10, per 100, per 1000,
               per hundred, per thousand, per kg, per month, per year]
  minimum-words: {means: minimum, known_as: [minimum, moq, min order, mindestbestellwert]}
  goods-words:
    means: goods
    known_as: [all, above, listed, shown, quoted, price, prices, pricing, unit, units, item, items, part, parts, product,
               products, goods, amount, amounts, order, orders, value, cost, costs, note, notes, preis, preise,
               alle, prix]
  small-print-words:
    means: small-print
    known_as: [valid, validity, expires, expiry, effective, terms and conditions, free shipping on orders over,
               subject to, terms, final, source, please, errors and omissions, e&oe, non-cancellable, ncnr, confidential,
               copyright, trademark, trademarks, rights reserved, thank, thanks, regards, contact, email, phone, tel, signature,
               prepared by, generated, exported, printed, updated, page, bank, iban, made in, origin, end of, gültig]
  payment-words:
    means: payment
    known_as: [payment, payments, payable, deposit, in advance, net 30, net 45, net 60, interest, credit card, credit approval,
               letter of credit, restocking, returns, zahlung]
  date-words:
    means: date
    known_as: [jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec, january, february, march, april, june, july,
               august, september, october, november, december, q1, q2, q3, q4, h1, h2, fy, cy, as of, current]
  lead-time-words:
    means: lead-time
    known_as: [lead, lead time, lead times, delivery, delivery time, ships, ship, dispatch, eta, aro, after receipt of order,
               after order, from order, after po, from po, within, estimated, est, typically, lieferzeit]
  day-words: {means: days, known_as: [d, day, days, calendar days, tage]}
  working-day-words:
    {means: working-days, known_as: [working day, working days, business day, business days, work days, wd, bd, werktage, arbeitstage]}
  week-words: {means: weeks, known_as: [w, wk, wks, week, weeks, wochen]}
  month-words: {means: months, known_as: [mo, month, months, monate]}
  in-stock-words:
    {means: in-stock, known_as: [stock, in stock, ex stock, from stock, available, immediate, immediately, "yes", lagernd, ab lager]}
  unavailable-words:
    means: unavailable
    known_as: [out of stock, no stock, not in stock, sold out, not available, unavailable, no longer available, discontinued,
               obsolete, eol, end of life, end of sale, no bid, no quote, not offered, withdrawn, nicht lieferbar, by others]
  on-request-words: {means: on-request, known_as: [call, poa, tbd, tba, tbc, on request, upon request, ask, auf anfrage]}

  # Headings of columns. Of two in one sheet that mean the same, the earlier here counts.
  sku-column:
    column: sku
    known_as: [your sku, sku, our sku, supplier sku, vendor sku, your part number, our part number, supplier part number,
               vendor part number, offered part, part number, part no, part nr, part num, p/n, part, product code, product number,
               product id, pid, item number, item no, item code, item name, article number, article no, article, artikelnummer,
               art nr, artikel, reference, ref, model number, model, order code, order number, code, product, item]
  maker-part-column:
    column: maker-part
    known_as: [manufacturer part number, manufacturer part no, manufacturer pn, mfr part number, mfr part no, mfr part, mfr pn,
               mfg part number, mfg part no, mfg part, mfg pn, mpn, herstellernummer, hersteller nr, herst nr, herst art nr,
               herstellerartikelnummer, hersteller art nr]
  replaces-column:
    column: replaces
    known_as: [replaces, replaces part, replaces oem part, oem part number, oem part no, oem part, oem pn, oem equivalent,
               oem reference, oem, equivalent, equivalent to, equivalent part, cross reference, cross ref, replacement for,
               compatible part, compatible part number, compatible pn, part replaced]
  requested-column: {column: requested, known_as: [requested specification]}
  specification-column:
    {column: specification, known_as: [offered specification if it differs, offered specification, specification, spec, specs]}
  description-column:
    column: description
    known_as: [description, product description, item description, part description, product name, name, desc, bezeichnung,
               beschreibung, designation]
  category-column:
    {column: category, known_as: [category, product category, type, product type, kind, cable type, product family, family, group]}
  form-column: {column: form-factor, known_as: [form factor, form factor and top, form factor top, form, package]}
  top-column: {column: top, known_as: [top, top type, heat sink, housing]}
  standard-column: {column: standard, known_as: [standard, optics, optics type, pmd, optical standard]}
  speed-column: {column: speed, known_as: [speed, data rate, rate]}
  reach-column: {column: reach, known_as: [reach, max reach, distance, max distance, range]}
  length-column: {column: length, known_as: [length, cable length, len, länge]}
  connector-column: {column: connector, known_as: [connector, connectors, connector type, optical connector, interface]}
  end-a-column: {column: end-a, known_as: [end a, connector a, a end]}
  end-b-column: {column: end-b, known_as: [end b, connector b, b end]}
  fiber-column: {column: fiber, known_as: [fiber, fibre, fiber type, fibre type, media, mode]}
  fibers-column: {column: fibers, known_as: [fiber count, fibre count, fibers, fibres]}
  polarity-column: {column: polarity, known_as: [polarity, polarität]}
  gender-column: {column: gender, known_as: [gender, pins]}
  coding-column:
    column: coding
    known_as: [host coding, coding, coded for, host, hosts, compatibility, compatible with, compatible, vendor coding,
               compatible brand, compatible brands, platform]
  protocol-column: {column: protocol, known_as: [protocol]}
  power-column: {column: power, known_as: [power, max power, power consumption]}
  maker-column: {column: maker, known_as: [manufacturer, maker, mfr, mfg, brand, make, hersteller]}
  net-price-column:
    column: net-price
    known_as: [landed price, landed unit price, delivered price, unit net price, net unit price, net price, net, unit net,
               your price, customer price, quoted price, quote price, offer price, selling price, sell price, sale price,
               sales price, resale price, discounted price, reseller price, partner price, dealer price, our price, special price, preis netto,
               nettopreis, netto, prix net]
  price-column:
    column: price
    known_as: [unit price, price, price each, price per unit, price per piece, price unit, each, einzelpreis, stückpreis, preis,
               prix unitaire, prix, precio]
  list-price-column: {column: list-price, known_as: [unit list price, list price, list, msrp, rrp, listenpreis]}
  cost-column: {column: cost, known_as: [unit cost, cost, cost each, supplier price, supplier cost, purchase price, buy price]}
  discount-column: {column: discount, known_as: [discount, disc, discount percent, rabatt, remise]}
  surcharge-column:
    {column: surcharge, known_as: [duty, duty rate, import duty, tariff, tariff rate, surcharge, freight, shipping, zoll]}
  currency-column: {column: currency, known_as: [currency, curr, ccy, währung, devise]}
  per-column: {column: per, known_as: [per, price per, uom, unit of measure, preiseinheit, pe, unit]}
  pack-column: {column: pack, known_as: [pack, pack size, pack qty, pack quantity, order multiple, multiple, vpe, verpackungseinheit]}
  from-column:
    column: from
    known_as: [from qty, qty from, from quantity, quantity from, from, break, price break, qty break, quantity break, break qty,
               tier, ab menge]
  minimum-column:
    column: minimum
    known_as: [minimum order, min order, moq, minimum order quantity, min order qty, min qty, min quantity, minimum quantity,
               minimum qty, minimum, mindestmenge, mindestbestellmenge, mindestabnahme]
  quantity-column:
    column: quantity
    known_as: [total quantity, total qty, qty total, quantity total, extended qty, ext qty, quantity, qty, order qty,
               order quantity, qty required, required qty, quantity required, units, pcs, count, menge, anzahl, quantité, qté]
  available-column:
    column: available
    known_as: [offered quantity, quantity offered, offered qty, qty offered, quoted qty, qty quoted, quoted quantity,
               available quantity, quantity available, available qty, qty available, max qty, max quantity, maximum quantity,
               allocation]
  stock-column: {column: stock, known_as: [stock, in stock, stock qty, qty in stock, on hand, qty on hand, available, lagerbestand]}
  total-column:
    column: total
    known_as: [total price, total, extended net price, extended price, ext price, extended, ext, line total, net total, total net,
               net amount, total amount, subtotal, amount, gesamtpreis]
  lead-column:
    {column: lead-time, known_as: [lead time, lead, estimated lead time, delivery, delivery time, availability, lieferzeit]}
  remark-column:
    column: remark
    known_as: [remark, remarks, note, notes, comment, comments, condition, status, details, terms, incoterm, incoterms, bemerkung]
  # Whatever follows these in a heading is ignored too, as in "Weight (kg)".
  ignored-column:
    column: ignored
    known_as: [line, line item, pos, position, "no", nr, s/n, row, id, index, phase, margin, markup, profit, extended list price, ext list price,
               extended list, total list price, list total, total cost, extended cost, weight, wavelength, temperature, color, colour,
               feature code, ean, upc, gtin, barcode, hs code, hts, eccn, unspsc, country of origin, origin, coo, url, link, image,
               datasheet, supplier, vendor, bin, warehouse, location, warranty, valid, validity, date, updated, last updated,
               vat, tax, rohs, region, also required]
