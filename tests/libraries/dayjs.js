// Day.js with its plugins and locales, which lean on `Date` and `Intl`.
const Vue = require('vue');
const dayjs = require('dayjs');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
const PLUGINS = `advancedFormat calendar customParseFormat dayOfYear duration isBetween isLeapYear isoWeek localeData localizedFormat
  minMax objectSupport quarterOfYear relativeTime timezone toObject updateLocale utc weekOfYear weekYear`;
PLUGINS.split(/\s+/).forEach(name => dayjs.extend(require(`dayjs/plugin/${name}`)));
const LOCALES = ['de', 'fr', 'ja', 'ru', 'zh-cn', 'ar'];
LOCALES.forEach(name => require(`dayjs/locale/${name}`));

const INPUTS = [
  '2020-02-29', '2020-02-29 13:04:05.678', '2020-02-29T13:04:05Z', '2020-02-29T13:04:05+05:30', '2020/2/9 1:02', '20200229', 'Feb 29, 2020 1:04 PM',
  'Sat, 29 Feb 2020 13:04:05 GMT', '2020-13-45', 'nonsense', '', null, 1582981445678, new Date(2020, 1, 29), { year: 2020, month: 1, day: 3 },
];
INPUTS.forEach(input => show('parse', input, dayjs(input).isValid(), dayjs(input).format()));
show('custom', dayjs('31/12/99 11:59 pm', 'DD/MM/YY hh:mm a'), dayjs('31/02/2020', 'DD/MM/YYYY', true).isValid(), dayjs('3 März 2021', 'D MMMM YYYY', 'de'));

const day = dayjs('2020-01-31T22:30:15.250');
show('format', day.format('YYYY YY MMMM MMM MM Do dddd dd H hh:mm:ss.SSS A Z [Q]Q wo W gggg k X x'), day.toString(), day.toObject());
for (const unit of ['year', 'quarter', 'month', 'week', 'isoWeek', 'day', 'hour', 'second']) {
  show(unit, day.startOf(unit), day.endOf(unit), day.add(1, unit), day.subtract(13, unit), day.diff('2018-06-15', unit, true));
}
show('query', day.isBetween('2020-01-01', '2020-02-01'), day.isLeapYear(), day.dayOfYear(), day.daysInMonth(), dayjs.max(day, day.add(1, 'ms')));
for (const locale of ['en', ...LOCALES]) {
  const local = day.locale(locale);
  show(locale, local.format('LLLL'), local.format('l LT'), [40, 4e3, 2e5, 9e7].map(s => local.from(day.add(s, 's'))), local.localeData().weekdaysMin());
}
show('calendar', [0, 1, -3, 30].map(days => day.add(days, 'day').calendar(day)));
const span = dayjs.duration('P1Y2M3DT4H5M6S');
show('duration', span.asHours(), span.humanize(), span.add(90, 'm'), dayjs.duration(98765432).format('D[d] HH:mm:ss'));
for (const zone of ['America/New_York', 'Europe/London', 'Asia/Kathmandu', 'Australia/Sydney']) {
  show(zone, dayjs.utc('2021-03-14 07:30').tz(zone).format('YYYY-MM-DD HH:mm Z z zzz'), dayjs.tz('2021-11-07 01:30', zone), dayjs.tz('2021-03-28 01:30', zone));
}
show('offset', day.utc().format(), day.utcOffset(330).format(), dayjs.tz.guess(), dayjs.unix(-1).utc().year());

const vm = new Vue({ data: { day }, filters: { date: (it, format) => it.format(format) }, template: `<time :datetime="day.toISOString()">{{ day | date('ll') }} {{ day }}</time>` }).$mount();
console.log(vm.$el.outerHTML);
vm.day = vm.day.add(1, 'month');
vm.$nextTick(() => console.log(vm.$el.outerHTML));
