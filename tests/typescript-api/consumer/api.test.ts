// The generated package as a programmer uses it, once it is packed and installed.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import * as post from "api/post";
import { registry } from "api/registry";
import { DataError, hasUnknown, packAny, timestampFromDate, unpackAny } from "api/runtime";
import * as shop from "api/shop";
import * as till from "api/till";
import * as value from "api/value";

test("the tarball holds the library alone", () => {
  assert.deepEqual(readdirSync("node_modules/api/dist"), ["src"]);
});

test("a tagged union narrows", () => {
  const { payment } = shop.parseOrder('{"payment":{"by":"cash","coins":3}}');
  assert.equal(payment.by === "card" ? payment.digits : payment.coins, 3);
  // @ts-expect-error A card has no coins.
  assert.throws(() => shop.stringifyPayment({ by: "card", coins: 3 }), DataError);
});

test("members have the types that their schemas give", () => {
  const text = '{"payment":{"by":"cash","coins":1},"position":["a",2],"x-id":"k","$unknown":true,"query":{"q":["1"]}}';
  const order = shop.parseOrder(text);
  const typed: [number?, string?, boolean?, (string | string[])?] = [
    order.position?.[1],
    order["x-id"],
    order.$$unknown,
    order.query?.["q"],
  ];
  assert.deepEqual(typed, [2, "k", true, ["1"]]);
  assert.equal(shop.stringifyOrder(order), text);
  assert.equal(hasUnknown(shop.jsonOrder, order), false);
  assert.equal(hasUnknown(shop.jsonOrder, shop.fromJsonOrder({ payment: { by: "cash", coins: 1, tip: 1 } })), true);
});

test("defaults that fit their types are offered, and not filled in", () => {
  assert.deepEqual(shop.defaultsOrder, { size: "small", serial: 9007199254740993n });
  assert.equal(shop.fromJsonOrder({ payment: { by: "cash", coins: 1 } }).size, undefined);
});

test("a oneof is flat and exclusive", () => {
  assert.deepEqual(value.createParcel({ locker: 0 }), { label: "", grams: 0n, contents: [], locker: 0 });
  // @ts-expect-error Only one destination may be set.
  const both: value.Parcel = { label: "", grams: 0n, contents: [], address: "a", locker: 1 };
  assert.throws(() => value.encodeParcel(both), /only one of/);
  assert.throws(() => value.stringifyParcel(both), /only one of/);
});

test("an Any converts through the registry", () => {
  const inner = value.createParcel({ grams: 5n, sent: timestampFromDate(new Date(1500)) });
  const parcel = value.decodeParcel(
    value.encodeParcel(value.createParcel({ note: packAny(value.messageParcel, inner) })),
  );
  assert.deepEqual(unpackAny(value.messageParcel, parcel.note!), inner);
  assert.deepEqual(value.toJsonParcel(parcel, { registry }), {
    note: { "@type": "type.googleapis.com/value.Parcel", grams: "5", sent: "1970-01-01T00:00:01.500Z" },
  });
});

test("unknown protobuf fields are found at any depth", () => {
  const bytes = Uint8Array.of(0x1a, 2, 0x78, 1);
  const parcel = value.decodeParcel(bytes);
  assert.equal(hasUnknown(value.jsonParcel, parcel), true);
  assert.deepEqual(value.encodeParcel({ ...parcel }), bytes);
  assert.equal(value.stringifyParcel(parcel), '{"contents":[{}]}');
});

test("a field that shares its name with Object's is unset until it is set", () => {
  assert.equal(value.decodePrototype(new Uint8Array()).constructor, undefined);
  assert.equal(value.encodePrototype(value.createPrototype()).length, 0);
  const text = '{"constructor":"a","toString":["b"]}';
  assert.equal(
    value.stringifyPrototype(value.decodePrototype(value.encodePrototype(value.parsePrototype(text)))),
    text,
  );
});

test("a module is not hidden by a parameter of the same name", () => {
  const sack = post.createSack({ parcels: { "-1": value.createParcel({ label: "a" }) } });
  assert.deepEqual(post.decodeSack(post.encodeSack(sack)), sack);
});

test("a message is built from parts, at any depth", () => {
  const id: string | undefined = undefined;
  const sale = till.createSale({ id, lines: [{ sku: "tea" }], byDay: { 1: {} }, earlier: { voucher: {} } });
  const [blank, none] = [{ sku: "", tags: [], weight: 0 }, till.createSale()];
  assert.deepEqual(sale, {
    ...none,
    lines: [{ ...blank, sku: "tea" }],
    byDay: { 1: blank },
    earlier: { ...none, voucher: blank },
  });
  assert.deepEqual(till.decodeSale(till.encodeSale(sale)), sale);
  // What is whole already is not copied.
  assert.equal(till.createSale({ lines: sale.lines }).lines, sale.lines);
  assert.equal(till.createSale({ earlier: sale }).earlier, sale);
  // @ts-expect-error Only one field of a oneof can be given.
  till.createSale({ card: "c", voucher: {} });
  // @ts-expect-error A line has no price.
  till.createSale({ lines: [{ price: 1 }] });
});

test("an enum's constant equals what is read", () => {
  assert.equal(till.parseSale('{"state":1}').state, till.State.STATE_PAID);
});

test("a oneof has a case to switch on and to set", () => {
  const sale = till.createSale({ card: "c" });
  const label = (): string => {
    const pay = till.getSalePay(sale);
    switch (pay.case) {
      case "card":
        return pay.value;
      case "voucher":
        return pay.value.sku;
      case undefined:
        return "unpaid";
    }
  };
  assert.equal(label(), "c");
  till.setSalePay(sale, { case: "voucher", value: till.createLine({ sku: "v" }) });
  assert.deepEqual([label(), till.stringifySale(sale)], ["v", '{"voucher":{"sku":"v"}}']);
  till.setSalePay(sale, { case: undefined });
  assert.equal(label(), "unpaid");
});
