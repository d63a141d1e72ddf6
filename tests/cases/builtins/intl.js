// Run with TZ=America/New_York.
const show = (run) => { try { console.log(JSON.stringify(run())); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
const numbers = [0, -0, 1, -1234.565, 0.000123, 999999, 12345678901234567890n, '1.10', NaN, -Infinity];
const usd = { style: 'currency', currency: 'usd' };
for (const options of [{}, usd, { ...usd, currencySign: 'accounting' }, { ...usd, currencyDisplay: 'name' }, { ...usd, currencyDisplay: 'code' },
  { ...usd, maximumFractionDigits: 0 }, { ...usd, notation: 'compact' }, { ...usd, currency: 'JPY' }, { ...usd, trailingZeroDisplay: 'stripIfInteger' },
  { style: 'percent', signDisplay: 'exceptZero' }, { notation: 'compact', compactDisplay: 'long' }, { notation: 'compact', maximumFractionDigits: 1 },
  { notation: 'engineering' }, { minimumSignificantDigits: 3, maximumSignificantDigits: 4 }, { minimumIntegerDigits: 3, useGrouping: false },
  { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingIncrement: 5 }, { maximumFractionDigits: 0, roundingMode: 'floor' },
  { style: 'currency' }, { ...usd, currency: 'dollar' }, { style: 'money' }, { maximumFractionDigits: 101 }, { style: 'unit', unit: 'parsec' }]) {
  show(() => numbers.map(new Intl.NumberFormat('en-US', options).format));
  show(() => Intl.NumberFormat('en-US', options).resolvedOptions());
}
for (const unit of ['byte', 'megabyte', 'celsius', 'percent', 'degree', 'day', 'liter', 'foot', 'kilogram', 'acre', 'kilometer-per-hour', 'megabit-per-second']) {
  show(() => ['short', 'narrow', 'long'].map((unitDisplay) => [1, 2.5].map((n) => n.toLocaleString('en', { style: 'unit', unit, unitDisplay }))));
}
show(() => new Intl.NumberFormat('de', { style: 'currency', currency: 'EUR' }).formatToParts(-1234.5));
show(() => new Intl.NumberFormat('en', { style: 'unit', unit: 'meter', notation: 'compact' }).formatToParts(1500));
show(() => [(1234.5).toLocaleString('ar-EG'), (1234.5).toLocaleString('ar-EG-u-nu-latn'), (1e7).toLocaleString(['zz', 'en-IN']), [1e3, null].toLocaleString('en')]);
show(() => (1).toLocaleString('en_US'));

const date = new Date(2020, 6, 5, 0, 4, 3, 21);
const numeric = 'numeric';
for (const options of [{}, { dateStyle: 'full', timeStyle: 'full' }, { dateStyle: 'short', timeStyle: 'short', timeZone: 'asia/tokyo' },
  { weekday: 'long', year: numeric, month: 'long', day: numeric, hour: numeric, minute: numeric }, { year: '2-digit', month: '2-digit', day: '2-digit' },
  { month: 'short', year: numeric, era: 'long' }, { hour: numeric, hour12: false }, { hour: '2-digit', minute: numeric, hourCycle: 'h11' },
  { hour: numeric, minute: numeric, second: numeric, fractionalSecondDigits: 2, timeZone: 'UTC', timeZoneName: 'short' }, { timeZoneName: 'longOffset' },
  { weekday: 'short', hour: numeric, minute: numeric }, { calendar: 'buddhist' }, { timeZone: 'Mars/Olympus' }, { month: 'wide' }]) {
  show(() => new Intl.DateTimeFormat('en-US', options).formatToParts(date).map(({ type, value }) => `${type}:${value}`).join('|'));
  show(() => Intl.DateTimeFormat('en-US', options).resolvedOptions());
}
for (const locale of ['en-US', 'en-GB', 'de', 'fr', 'es', 'nl', 'ru', 'ja', 'zh-CN', 'th']) {
  show(() => [date.toLocaleString(locale), date.toLocaleDateString(locale, { dateStyle: 'long' }), date.toLocaleTimeString(locale)]);
}
show(() => new Intl.DateTimeFormat('en', { dateStyle: 'medium' }).formatRange(date, new Date(2020, 6, 9)));
show(() => [new Date(NaN).toLocaleString(), new Date(-6e13).toLocaleDateString('en')]);
show(() => new Intl.DateTimeFormat('en').format(NaN));

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
show(() => [relative.format(-1, 'day'), relative.format(0, 'seconds'), relative.format(-0, 'hour'), relative.formatToParts(1234.5, 'weeks'), relative.resolvedOptions()]);
show(() => new Intl.RelativeTimeFormat('de', { style: 'short' }).format(-3, 'month'));
show(() => relative.format(1, 'eon'));
show(() => [['b', 'A', 'a', 'é', 'Z'].sort((a, b) => a.localeCompare(b)), '10'.localeCompare('9', 'en', { numeric: true }), 'ä'.localeCompare('z', 'sv')]);
show(() => [new Intl.PluralRules('en').select(1), new Intl.ListFormat('en').format(['a', 'b', 'c']), Intl.Collator('de') instanceof Intl.Collator]);
show(() => Intl.NumberFormat.supportedLocalesOf(['de-CH', 'zz', 'EN', 'ja', 'zh-TW', 'ko', 'he', 'th']));
