// vue-i18n 8: messages, plurals, numbers, dates, its components and its directive.
const Vue = require('vue');
const VueI18n = require('vue-i18n');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
Vue.config.warnHandler = message => show('warn', message);
console.error = console.warn = message => show('console', String(message));
Vue.use(VueI18n);

const CURRENCIES = { 'en-US': 'USD', 'en-GB': 'GBP', de: 'EUR', fr: 'EUR', es: 'EUR', ru: 'RUB', ja: 'JPY', 'zh-CN': 'CNY', 'pt-BR': 'BRL' };
const perLocale = make => Object.fromEntries(Object.keys(CURRENCIES).map(locale => [locale, make(locale)]));
const timeZone = 'UTC';
const i18n = new VueI18n({
  locale: 'en-US',
  fallbackLocale: 'en',
  modifiers: { snake: text => text.split(' ').join('_') },
  pluralizationRules: { ru: n => ['one', 'few', 'many'].indexOf(new Intl.PluralRules('ru').select(n)) },
  messages: {
    en: {
      hello: 'Hello, {name}!', list: '{0} and {1}', apples: 'no apples | one apple | {count} apples', only: 'only English',
      nested: { deep: ['first', { key: 'second' }] }, link: '@:only, @.upper:only, @.snake:(only).', terms: 'Accept {terms} by {date}',
      made: ({ named }) => `made for ${named('name')}`,
    },
    de: { hello: 'Hallo, {name}!', apples: 'keine Äpfel | ein Apfel | {n} Äpfel', terms: 'Bis {date} {terms} annehmen' },
    ru: { apples: '{n} яблоко | {n} яблока | {n} яблок' },
  },
  numberFormats: perLocale(locale => ({
    currency: { style: 'currency', currency: CURRENCIES[locale] },
    percent: { style: 'percent', maximumFractionDigits: 1 },
    decimal: { minimumFractionDigits: 2, maximumFractionDigits: 2 },
    compact: { notation: 'compact' },
  })),
  dateTimeFormats: perLocale(() => ({
    numeric: { timeZone },
    short: { year: 'numeric', month: 'short', day: 'numeric', timeZone },
    long: { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric', timeZone },
    time: { hour: '2-digit', minute: '2-digit', timeZone },
    both: { dateStyle: 'medium', timeStyle: 'short', timeZone },
  })),
});
const date = new Date(Date.UTC(2021, 2, 4, 15, 6, 7));
// Versions of ICU differ in which space they put before "PM".
const spaced = text => text.replace(/\u202f(?=[AP]M)/g, ' ');

(async () => {
  show('t', i18n.t('hello', { name: '<b>' }), i18n.t('list', ['a', 'b']), i18n.t('nested.deep[1].key'), i18n.t('nested'), i18n.t('link'));
  show('function', i18n.t('made', { name: 'you' }), i18n.te('only'), i18n.te('only', 'de'), i18n.t('absent.key'));
  show('tc', [0, 1, 5].map(n => i18n.tc('apples', n)), [1, 3, 11, 22].map(n => i18n.tc('apples', n, 'ru')));
  for (const locale of Object.keys(CURRENCIES)) {
    show(locale, ['currency', 'percent', 'decimal', 'compact'].map(key => i18n.n(-1234567.891, key, locale)));
    show(locale, ['numeric', 'short', 'long', 'time', 'both'].map(key => spaced(i18n.d(date, key, locale))));
  }
  show('options', i18n.n(5, { key: 'currency', currency: 'CHF', currencyDisplay: 'code' }), i18n.n(1e4), i18n.availableLocales);

  const Local = { i18n: { messages: { en: { own: 'mine' }, de: { own: 'meins' } } }, template: `<i>{{ $t('own') }} {{ $t('only') }}</i>` };
  const vm = new Vue({
    i18n,
    components: { Local },
    data: { n: 1, date, local: true },
    template: `<div :title="$t('hello', { name: n })">{{ $tc('apples', n) }} {{ $d(date, 'short') }}
      <p v-t="{ path: 'hello', args: { name: 'Ada' } }"/><p v-t.preserve="'only'"/><local v-if="local"/>
      <i18n path="terms" tag="label"><template #terms><a href="/terms">terms</a></template><template #date>{{ n }}</template></i18n>
      <i18n path="list" :tag="false"><b>x</b><b>y</b></i18n>
      <i18n-n :value="1234.5 * n" format="currency"><template #currency="it"><sup>{{ it.currency }}</sup></template>
        <template #fraction="it"><small>{{ it.fraction }}</small></template></i18n-n></div>`,
  }).$mount();
  const page = async label => (await Vue.nextTick(), await Vue.nextTick(), console.log(label, vm.$el.outerHTML));
  await page('mounted');
  vm.n = 3;
  i18n.locale = 'de';
  await page('german');
  i18n.mergeLocaleMessage('de', { only: 'nur Deutsch' });
  await page('merged');
  vm.local = false;
  i18n.setLocaleMessage('fr', { hello: 'Salut, {name} !' });
  i18n.locale = 'fr';
  await page('french');
  vm.$destroy();
  await page('destroyed');
})();
