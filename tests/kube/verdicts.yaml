# Schemas, and what an API server says of values for them. `cargo xtask kube` makes each schema a member of one
# CustomResourceDefinition, and checks that a real server and `validate` in both languages give these verdicts.

# CEL expressions that need no data.
holds:
  - "'héllo'.size() == 5 && 'héllo'.charAt(1) == 'é' && 'héllo'.indexOf('l') == 2 && 'a.b.c'.lastIndexOf('.') == 3"
  - "'a,b,c'.split(',', 2) == ['a', 'b,c'] && ' x '.trim().upperAscii() == 'X'"
  - "'aXa'.replace('a', 'b', 1).lowerAscii() == 'bxa' && 'tacocat'.substring(4) == 'cat' && strings.quote('a') == '\"a\"'"
  - "'%s has %d, %.2f, %x'.format(['a', 2, 0.5, 255]) == 'a has 2, 0.50, ff'"
  - "1 < 1.5 && 2u > 1 && int('12') == 12 && string(1.5) == '1.5' && double(2) == 2.0 && 7 % 4 == 3 && 1 - -1 == 2"
  - "type(1) == int && type('a') == string && type([]) == list && dyn(1) == 1.0 && bool('true') && b'a'.size() == 1"
  - "duration('90m') == duration('1.5h') && duration('1h').getMinutes() == 60 && duration('-1s') < duration('0s')"
  - "timestamp('2024-05-01T23:00:00Z').getHours('+02:00') == 1 && timestamp('2024-05-01T00:00:00Z').getDayOfWeek() == 3"
  - "timestamp('2024-05-01T00:00:00Z') + duration('24h') == timestamp('2024-05-02T02:00:00+02:00')"
  - "(1 / 0 == 1 || true) && !(1 / 0 == 1 && false) && [0, 1].exists(x, 1 / x == 1)"
  - "[1, 2, 2].isSorted() && ![2, 1].isSorted() && [1, 2].sum() == 3 && [0.5, 1.0].sum() == 1.5"
  - "[2, 1, 3].min() == 1 && [duration('1s'), duration('2s')].sum() == duration('3s')"
  - "[1, 2, 1].indexOf(1) == 0 && [1, 2, 1].lastIndexOf(1) == 2 && [1].indexOf(2) == -1"
  - "sets.contains([1, 2], [2]) && sets.equivalent([1, 1], [1]) && sets.intersects([1, 2], [2, 3]) && !sets.contains([1], [2])"
  - "[5, 6].all(i, v, v == i + 5) && {'a': 1}.exists(k, v, k == 'a' && v == 1) && [1, 1].existsOne(i, v, i == v)"
  - "[5, 6].transformList(i, v, i > 0, i * v) == [6] && {'a': 1}.transformMap(k, v, v + 1) == {'a': 2}"
  - "{'a': 'b'}.transformMapEntry(k, v, {v: k}) == {'b': 'a'} && [[1], [2]].all(i, l, l.all(j, v, v == i + j + 1))"
  - "{'a': {'b': 1}}.?a.b.orValue(0) == 1 && {'a': {'b': 1}}.?c.b.orValue(0) == 0 && ![1][?1].hasValue()"
  - "optional.of(1).optMap(x, x + 1) == optional.of(2) && optional.of([1]).optFlatMap(l, l[?3]) == optional.none()"
  - "optional.ofNonZeroValue('').or(optional.of('b')).value() == 'b' && [1, 2].last().value() == 2 && has({'a': {'b': 1}}.?a.b)"
  - "[?optional.none(), ?optional.of(1), 2] == [1, 2] && {?'a': optional.none(), 'b': 1} == {'b': 1}"
  - "optional.unwrap([optional.of(1), optional.none()]) == [1] && [optional.of(1)].unwrapOpt() == [1]"
  - "'abc 123'.find('[0-9]+') == '123' && 'a'.find('x') == '' && '1 2 3'.findAll('\\\\d', 2) == ['1', '2']"
  - "'baab'.findAll('a*') == ['', 'aa', ''] && !'١'.matches(r'\\d') && 'a{'.matches(r'^\\Qa\\E{$') && 'É'.matches('(?i)é')"
  - "isURL('/a') && isURL('mailto:x') && !isURL('example.com') && !isURL('https://a b') && !isURL('https://a:b') && !isURL('')"
  - "url('HTTPS://u:p@[::1]:80/a b?k=1&k=2+3#f').getScheme() == 'https' && url('https://[::1]:80/').getHostname() == '::1'"
  - "url('https://a:80').getHost() == 'a:80' && url('https://a:80').getPort() == '80' && url('/p').getPort() == ''"
  - "url('https://a/b c%2F').getEscapedPath() == '/b%20c/' && url('https://a?k=1&k=2+3&e#f').getQuery() == {'k': ['1', '2 3'], 'e': ['']}"
  - "isIP('::1') && !isIP('01.2.3.4') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && !isIP('1::2::3') && ip('1.2.3.4').family() == 4"
  - "ip.isCanonical('2001:db8::1:0:0:1') && !ip.isCanonical('2001:DB8::1') && string(ip('0:0:0:0:0:0:0:0')) == '::' && ip('::1') == ip('0::1')"
  - "ip('127.9.9.9').isLoopback() && ip('::').isUnspecified() && ip('fe80::1').isLinkLocalUnicast() && ip('ff02::1').isLinkLocalMulticast()"
  - "ip('10.0.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast() && !ip('224.0.0.1').isGlobalUnicast()"
  - "isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && !isCIDR('10.0.0.0/08') && cidr('10.1.0.0/8').masked() == cidr('10.0.0.0/8')"
  - "cidr('10.0.0.0/9').containsIP('10.127.0.1') && !cidr('10.0.0.0/9').containsIP(ip('10.128.0.1')) && !cidr('::/0').containsIP('1.2.3.4')"
  - "cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))"
  - "cidr('10.1.0.0/8').ip() == ip('10.1.0.0') && cidr('::/0').prefixLength() == 0 && string(cidr('::1/128')) == '::1/128'"
  - "quantity('1Ki') == quantity('1024') && quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1m').compareTo(quantity('1')) == -1"
  - "isQuantity('1e3') && !isQuantity('1K') && !isQuantity('') && quantity('50k').add(20).sub(quantity('1k')).asInteger() == 49020"
  - "quantity('2Ki').isInteger() && !quantity('1000m').isInteger() && !quantity('1e30').isInteger() && quantity('500m').asApproximateFloat() == 0.5"
  - "sign(quantity('-1m')) == -1 && quantity('1').isLessThan(quantity('1e30'))"
  - "isSemver('1.2.3-rc.1+b') && !isSemver('v1.2.3') && !isSemver('1.02.3') && isSemver('v01.2', true) && !isSemver('1.2-rc', true)"
  - "semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('1.0.0').isGreaterThan(semver('1.0.0-a')) && semver('1.0.0+a') == semver('1.0.0+b')"
  - "semver('1.0.0-1').compareTo(semver('1.0.0-a')) == -1 && semver('1.2.3').major() + semver('1.2.3').minor() == semver('1.2.3').patch()"
  - "!format.dns1123Label().validate('a-1').hasValue() && format.dns1035Label().validate('1a').hasValue()"
  - "!format.dns1123LabelPrefix().validate('a-').hasValue() && format.dns1123Subdomain().validate('a..b').hasValue()"
  - "format.named('qualifiedName').value().validate('a/b/c').hasValue() && !format.named('nothing').hasValue()"
  - "!format.labelValue().validate('').hasValue() && format.uuid().validate('x').hasValue() && format.uri().validate('x').hasValue()"
  - "format.date().validate('2023-02-29').hasValue() && !format.datetime().validate('2024-05-01T00:00:00Z').hasValue() && !format.byte().validate('YQ==').hasValue()"

# The same, for CEL's extension for lists. A 1.34 server takes it in no new CRD, so it is not asked about these.
newer:
  - "[3, 1, 3].distinct() == [3, 1] && [[1], [2, 3]].flatten() == [1, 2, 3] && [1, 2, 3].slice(1, 2) == [2]"
  - "[3, 1, 2].sort().reverse() == [3, 2, 1] && lists.range(3) == [0, 1, 2] && ['bb', 'a'].sortBy(s, s.size())[0] == 'a'"

# Expressions whose evaluation is an error.
fails:
  - "9223372036854775807 + 1 > 0"
  - "[1].filter(x, x > 1).max() == 0"
  - "quantity('x') == quantity('1')"
  - "quantity('1.5').asInteger() == 1"
  - "url('x').getScheme() == ''"
  - "cidr('10.0.0.0/8').containsIP(ip('x'))"
  - "optional.none().value() == 1"
  - "{'a': 1}['b'] == 1"
  - "'abc'.substring(2, 1) == ''"
  - "['a', 'a'].transformMapEntry(i, v, {v: i}).size() > 0"

# Strings that have, and do not have, each format.
formats:
  bsonobjectid: [[507f1f77bcf86cd799439011], [507f1f77bcf86cd79943901]]
  byte: [["YQ==", "YWI=", "a+/b"], ["", "YQ", "Y===", "a-_b"]]
  cidr: [[10.0.0.1/8, 010.0.0.0/08, "::/128"], [10.0.0.0, 10.0.0.0/33, 10.0.0/8]]
  creditcard: [["4111 1111 1111 1111", "378282246310005"], ["4111111111111112", "1234567812345670"]]
  date: [["2024-02-29", "2000-02-29"], ["1900-02-29", "2024-2-29", "2024-13-01"]]
  date-time:
    - ["2024-05-01T12:00:00Z", "2024-05-01T12:00:00.123456789+02:00"]
    - ["2024-05-01", "2024-05-01T24:00:00Z", "2024-05-01T12:00:00", "2024-05-01 12:00:00Z"]
  duration: [["1h30m", "1.5s", "0", "3 days", "1w", "P1D", "-2ms"], ["", "5", "soon", "1y"]]
  email: [[a@b, a.b+c@d.e, "A B <a@b.c>", '"a b"@c'], [a, "@b", a@, a..b@c, a b@c, a@b@c]]
  hexcolor: [["#fff", A0b1c2], ["#ffff", red]]
  hostname: [[a, a-b, example.com, a-b.c-d.org, é.fr], ["", ab-c, -a.com, a.c, a.c0m, a_b.com, example.com.]]
  ipv4: [[1.2.3.4, 01.2.3.4, "::ffff:1.2.3.4"], [1.2.3, 1.2.3.256, "::1"]]
  ipv6: [["::", "1::2", "::ffff:1.2.3.4", "1:2:3:4:5:6:7::"], [1.2.3.4, "1::2::3", "fe80::1%eth0", "1:2:3:4:5:6:7", "12345::"]]
  isbn: [[0-306-40615-2, 080442957X, 978 0306406157], [0-306-40615-3, "9780306406158"]]
  mac: [["00:00:5e:00:53:01", 00-00-5E-00-53-01, 0000.5e00.5301], ["00:00:5e:00:53", "00:00-5e:00:53:01"]]
  rgbcolor: [["rgb(0, 128,255)"], ["rgb(0,0,256)", "rgb(00,0,0)"]]
  ssn: [[123-45-6789, 123 45 6789], ["123456789"]]
  unheard-of: [[anything], []]
  uri: [["https://a/b?c#d", /a, "a:b", "http://[::1]:80"], ["", a/b, "://a", "http://a:b", "http://a/%zz", "http://a%41"]]
  uuid: [[123e4567-e89b-12d3-a456-426614174000, 123E4567E89B12D3A456426614174000], [123e4567-e89b-12d3-a456]]
  uuid4: [[123e4567-e89b-42d3-a456-426614174000], [123e4567-e89b-12d3-a456-426614174000]]

schemas:
  - about: Defaults come first, also in place of null.
    schema:
      type: object
      required: [mode]
      properties: { mode: { type: string, default: bake }, heat: { type: integer } }
      x-kubernetes-validations: [{ rule: "self.mode != 'bake' || has(self.heat)", message: baking needs a heat }]
    accepted: [{ heat: 1 }, { mode: grill }]
    refused: [{}, { mode: null }, { heat: null }]
    message: baking needs a heat
  - about: Unknown members and nulls are dropped before anything is counted.
    schema: { type: object, maxProperties: 1, properties: { a: { type: string }, b: { type: string } } }
    accepted: [{ a: x, c: y }, { a: x, b: null }]
    refused: [{ a: x, b: y }]
  - about: A null that is dropped does not count as a required member.
    schema: { type: object, required: [a], properties: { a: { type: array, items: { type: string } } } }
    accepted: [{ a: [] }]
    refused: [{ a: null }, { a: [null] }]
  - about: A null in a map is dropped.
    schema: { type: object, minProperties: 1, additionalProperties: { type: string } }
    accepted: [{ a: x, b: null }]
    refused: [{ b: null }]
  - about: A null that is allowed gets no default, and a rule sees no member there.
    schema:
      type: object
      required: [a]
      properties: { a: { type: string, nullable: true, default: x } }
      x-kubernetes-validations: [{ rule: "!has(self.a)" }]
    accepted: [{ a: null }]
    refused: [{}]
    message: "failed rule: !has(self.a)"
  - about: The keys of a list are compared after defaults.
    schema:
      type: array
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [port, protocol]
      items:
        type: object
        required: [port]
        properties: { port: { type: integer }, protocol: { type: string, default: TCP }, name: { type: string } }
    accepted: [[{ port: 1 }, { port: 1, protocol: UDP }]]
    refused: [[{ port: 1, name: a }, { port: 1, protocol: TCP }]]
  - about: Lists of strings have the functions of lists too.
    schema:
      type: array
      maxItems: 4
      items: { type: string, maxLength: 4 }
      x-kubernetes-validations: [{ rule: "self.isSorted() && self.max() == 'c' && self.indexOf('c') == 1 && self.join('-') == 'a-c'" }]
    accepted: [[a, c]]
    refused: [[c, a], [b, c]]
  - about: A set has no item twice.
    schema: { type: array, x-kubernetes-list-type: set, items: { type: string } }
    accepted: [[a, b]]
    refused: [[a, b, a]]
  - about: A rule sees each member with the type that its schema gives.
    schema:
      type: object
      properties:
        ratio: { type: number }
        every: { type: string, format: duration }
        at: { type: string, format: date-time }
        day: { type: string, format: date }
        key: { type: string, format: byte, maxLength: 8 }
      x-kubernetes-validations:
        - rule: "!has(self.ratio) || self.ratio / 2.0 == 0.5"
        - rule: "!has(self.every) || self.every >= duration('24h')"
        - rule: "!has(self.at) || self.at > self.day"
        - rule: "!has(self.key) || self.key == b'a'"
    accepted: [{ ratio: 1 }, { every: 2 days }, { at: "2024-05-01T00:00:01Z", day: "2024-05-01" }, { key: "YQ==" }]
    refused: [{ ratio: 2 }, { every: 23h }, { at: "2024-05-01T01:00:00+02:00", day: "2024-05-01" }, { key: "Yg==" }]
  - about: An int-or-string has the type of its value.
    schema:
      x-kubernetes-int-or-string: true
      x-kubernetes-validations: [{ rule: "type(self) == string ? self.endsWith('%') : self > 0" }]
    accepted: [5, 5%]
    refused: [0, "5", 1.5]
  - about: Names that are no identifiers are escaped, but not in a map.
    schema:
      type: object
      properties:
        max-age: { type: integer }
        namespace: { type: integer }
        a__b.c/d: { type: integer }
        map: { type: object, additionalProperties: { type: integer } }
      x-kubernetes-validations:
        - rule: "self.max__dash__age + self.__namespace__ + self.namespace + self.a__underscores__b__dot__c__slash__d == self.map['x-y']"
    accepted: [{ max-age: 1, namespace: 2, a__b.c/d: 3, map: { x-y: 8 } }]
    refused: [{ max-age: 1, namespace: 2, a__b.c/d: 3, map: { x-y: 7 } }, { max-age: 1 }]
  - about: A message can be computed.
    schema:
      type: array
      maxItems: 4
      items:
        type: object
        properties: { name: { type: string, maxLength: 8 } }
        x-kubernetes-validations:
          - { rule: "self.name != 'root'", messageExpression: "'no one is called ' + self.name", fieldPath: .name }
    accepted: [[{ name: a }]]
    refused: [[{ name: a }, { name: root }]]
    message: no one is called root
  - about: A rule that reads oldSelf applies to a new object only if that is optional.
    schema:
      type: integer
      x-kubernetes-validations:
        - { rule: "self == oldSelf" }
        - { rule: "self > oldSelf.orValue(0)", optionalOldSelf: true }
    accepted: [1]
    refused: [0]
  - about: An embedded resource has a kind, and metadata that its rules can read.
    schema:
      type: object
      x-kubernetes-embedded-resource: true
      x-kubernetes-preserve-unknown-fields: true
      x-kubernetes-validations: [{ rule: "self.kind == 'Pod' && self.?metadata.name.orValue('') != 'root'" }]
    accepted:
      - { apiVersion: v1, kind: Pod, spec: 1, metadata: { name: Any_Name, labels: { a.b/c: "" }, annotations: { A.b/c: " " } } }
    refused:
      - { kind: Pod }
      - { apiVersion: v1, kind: Job }
      - { apiVersion: v1, kind: Pod, metadata: { name: root } }
      - { apiVersion: v1, kind: Pod, metadata: { name: a/b } }
      - { apiVersion: v1, kind: Pod, metadata: { namespace: a.b } }
      - { apiVersion: v1, kind: Pod, metadata: { labels: { a: b c } } }
      - { apiVersion: v1, kind: Pod, metadata: { annotations: { a b: c } } }
  - about: A pattern is Go's.
    schema: { type: string, pattern: '^(?i)[[:alpha:]]\p{Han}.\S$' }
    accepted: ["A漢\r\u00a0"]
    refused: ["A漢\nx", "é漢xx"]
  - about: So is one that sets no flags.
    schema: { type: string, pattern: '^[\w-.\x{e9}]\p{Greek}.\S\z' }
    accepted: ["éλ\r\u00a0"]
    refused: ["-λ\nx", "èλxx"]
