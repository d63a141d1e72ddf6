// Element UI 2: every component that it exports is mounted, the main ones are used, and the services are called.
const Vue = require('vue');
const Element = require('element-ui');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
const wait = (ms = 0) => new Promise(resolve => setTimeout(resolve, ms));
Vue.config.warnHandler = message => show('warn', message);
Vue.config.errorHandler = (error, vm, info) => show('error', error.message, info);
// Element draws ids at random.
let seed = 1;
Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
const mounted = new Set();
Vue.mixin({ beforeCreate() { mounted.add(this.$options.name); } });
Vue.use(Element, { locale: require('element-ui/lib/locale/lang/en').default });

const all = selector => document.querySelectorAll(selector);
/** Waits until no transition is under way, so that real and virtual time print the same. */
async function settle() {
  do await wait(40);
  while (all('[class*="-enter"], [class*="-leave"], .collapse-transition').length);
}
const page = async label => (await settle(), console.log(label, document.body.innerHTML));
async function fire(selector, type, { index = 0, ...fields } = {}) {
  const event = new (/^key/.test(type) ? KeyboardEvent : /click|mouse/.test(type) ? MouseEvent : Event)(type, { bubbles: true, cancelable: true, ...fields });
  all(selector)[index].dispatchEvent(event);
  await settle();
}
const click = (selector, index) => fire(selector, 'click', { index });
const type = (selector, text, index = 0) => ((all(selector)[index].value = text), fire(selector, 'input', { index }));

const tree = () => [
  { id: 1, value: 'a', label: 'Asia', children: [{ id: 2, value: 'j', label: 'Japan' }, { id: 3, value: 'n', label: 'Nepal' }] },
  { id: 4, value: 'e', label: 'Europe', children: [{ id: 5, value: 'f', label: 'France', disabled: true }] },
];
const rows = () => [{ id: 1, name: 'Cy', age: 30, children: [{ id: 4, name: 'Di', age: 3 }] }, { id: 2, name: 'Ada', age: 41 }, { id: 3, name: 'Bo', age: 25 }];
const day = new Date(2020, 1, 12, 10, 30);

/** Each scene is a template, its data, and what a user then does. */
const SCENES = {
  layout: [`<el-container><el-header>h</el-header><el-container><el-aside width="9px"/><el-main><el-row :gutter="8" type="flex" justify="end">
    <el-col :span="6" :xs="{ span: 2, offset: 1 }">c</el-col></el-row></el-main></el-container><el-footer/></el-container>`],
  basics: [`<el-button-group><el-button type="primary" icon="el-icon-edit" round @click="n++">b</el-button><el-button loading/></el-button-group>
    <el-link href="/a" type="danger">l</el-link><el-icon name="star-on"/><el-divider content-position="left">d</el-divider><el-spinner/>
    <el-badge :value="n" :max="1">b</el-badge><el-tag v-if="n" closable @close="n = 0">t</el-tag><el-alert title="a" description="d" show-icon/>
    <el-card header="h" :body-style="{ padding: 0 }">c</el-card><el-avatar :size="30" icon="el-icon-user"/><el-page-header content="c"/>
    <el-progress :percentage="n * 10"/><el-progress type="dashboard" :percentage="70" color="#f00"/>`, { n: 1 },
  async () => { await click('.el-button'); await page('clicked'); await click('.el-tag__close'); await click('.el-alert__closebtn'); }],
  display: [`<el-breadcrumb><el-breadcrumb-item to="/">a</el-breadcrumb-item></el-breadcrumb><el-empty/><el-result icon="success" title="t"/>
    <el-steps :active="n"><el-step title="a"/><el-step title="b" description="d"/></el-steps><el-statistic :value="12345.678" :precision="2" group-separator=","/>
    <el-timeline reverse><el-timeline-item timestamp="1" color="red">a</el-timeline-item><el-timeline-item>b</el-timeline-item></el-timeline>
    <el-skeleton :loading="n < 2" :rows="2">loaded</el-skeleton><el-skeleton-item variant="image"/><el-image src="/a.png" fit="cover"/>
    <el-descriptions title="t" :column="2" border><el-descriptions-item v-for="i in 3" :key="i" :label="'l' + i">{{ i * n }}</el-descriptions-item></el-descriptions>
    <el-collapse-transition><p v-show="n > 1">more</p></el-collapse-transition>`, { n: 1 }, vm => (vm.n = 2)],
  scrolling: [`<el-scrollbar class="box"><ul v-infinite-scroll="() => n++" infinite-scroll-immediate="false" style="overflow-y: auto"><li v-for="i in n"/></ul></el-scrollbar>
    <el-backtop target=".box" :visibility-height="0"/>`, { n: 1 }, async () => { await fire('ul', 'scroll'); await fire('.box', 'scroll'); await wait(450); }],
  input: [`<el-input v-model="a" clearable maxlength="9" show-word-limit><template #prepend>p</template></el-input><el-input v-model="a" show-password/>
    <el-input type="textarea" v-model="a" :rows="2"/><el-input-number v-model="n" :step="0.1" :precision="2" :max="5"/>`, { a: '', n: 1 },
  async () => { await type('input', 'typed'); await fire('.el-input-number__increase', 'keydown', { keyCode: 13 }); await click('.el-icon-view'); }],
  choices: [`<el-radio-group v-model="r"><el-radio :label="1"/><el-radio-button :label="2"/></el-radio-group><el-switch v-model="on" active-color="#0f0" active-text="on"/>
    <el-checkbox-group v-model="c" :max="2"><el-checkbox label="a"/><el-checkbox-button label="b"/><el-checkbox label="c"/></el-checkbox-group>
    <el-rate v-model="stars" show-score/><el-slider v-model="span" range show-stops :step="25" :marks="{ 50: 'half' }"/>`, { r: 1, on: false, c: ['a'], stars: 1, span: [25, 50] },
  async vm => { for (const it of ['.el-radio-button input', '.el-switch', '.el-checkbox-button input']) await click(it); await click('.el-rate__item', 3); vm.span = [0, 75]; }],
  select: [`<el-select v-model="one" clearable><el-option-group label="g"><el-option v-for="it in list" :key="it.id" :value="it.id" :label="it.name"/></el-option-group></el-select>`,
    { one: 2, list: rows() }, async () => { await click('.el-select'); await page('open'); await click('.el-select-dropdown__item', 2); }],
  tags: [`<el-select v-model="many" multiple value-key="id"><el-option v-for="it in list" :key="it.id" :value="it" :label="it.name"/></el-select>`,
    { many: [], list: rows() }, async () => { await click('.el-select'); for (const i of [2, 0, 1]) await click('.el-select-dropdown__item', i); await click('.el-tag__close'); }],
  autocomplete: [`<el-autocomplete v-model="a" :debounce="0" :fetch-suggestions="(text, give) => give([{ value: text + '1' }, { value: text + '2' }])"/>`, { a: '' },
    async () => { await fire('input', 'focus'); await type('input', 'x'); await page('open'); await click('.el-autocomplete-suggestion li', 1); }],
  cascader: [`<el-cascader v-model="path" :options="options"/><el-cascader-panel v-model="paths" :options="options" :props="{ multiple: true }"/>`,
    { path: [], paths: [['a', 'n']], options: tree() },
    async () => { await click('.el-cascader'); await click('.el-popper .el-cascader-node'); await click('.el-popper .el-cascader-node', 2); }],
  date: ['<el-date-picker v-model="day" type="datetime"/>', { day }, async () => { await fire('input', 'focus'); await click('.el-icon-arrow-right'); await click('td.available', 4); }],
  range: ['<el-date-picker v-model="days" type="daterange" value-format="yyyy/MM/dd"/>', { days: ['2020/02/03', '2020/02/05'] },
    async () => { await click('.el-range-editor'); await click('td.available', 9); await click('td.available', 40); }],
  time: [`<el-time-picker v-model="day" arrow-control/><el-time-select v-model="at" :picker-options="{ start: '08:00', step: '00:30', end: '09:00' }"/>`, { day, at: '' },
    async () => { await fire('input', 'focus'); await click('.el-time-panel__btn.confirm'); await fire('input', 'focus', { index: 1 }); await click('.time-select-item', 1); }],
  calendar: ['<el-calendar v-model="day"><template #dateCell="{ data }">{{ data.day }}</template></el-calendar>', { day }, () => click('.el-calendar__button-group button')],
  colour: [`<el-color-picker v-model="c" show-alpha :predefine="['#ff4500', 'hsl(181, 100%, 37%)']"/>`, { c: 'rgba(19, 206, 102, 0.8)' },
    async () => { await click('.el-color-picker__trigger'); await click('.el-color-predefine__color-selector', 1); await click('.el-color-dropdown__btn'); }],
  transfer: [`<el-transfer v-model="keys" filterable :data="list" :props="{ key: 'id', label: 'name' }"/>`, { keys: [1], list: rows() },
    async () => { await click('.el-transfer-panel__item input'); await click('.el-transfer__button', 1); await type('.el-transfer-panel__filter input', 'ad', 1); }],
  upload: [`<el-upload action="/up" drag :file-list="files" :on-remove="file => (gone = file.name)">drop</el-upload>`, { files: [{ uid: 1, name: 'a.txt' }, { uid: 2, name: 'b.txt' }], gone: '' },
    () => click('.el-upload-list__item .el-icon-close')],
  form: [`<el-form ref="form" :model="user" label-width="80px" status-icon :rules="{ mail: [{ required: true }, { type: 'email', message: 'no address' }] }">
    <el-form-item label="Mail" prop="mail"><el-input v-model="user.mail"/></el-form-item>
    <el-form-item prop="age" :rules="{ type: 'number', min: 18 }"><el-input v-model.number="user.age"/></el-form-item></el-form>`, { user: { mail: '', age: 3 } },
  async ({ $refs: { form } }) => {
    form.validate((valid, fields) => show('validated', valid, fields));
    await page('invalid');
    await type('input', 'ada@example.com');
    await type('input', '20', 1);
    show('valid', await form.validate());
    form.resetFields();
  }],
  table: [`<el-table :data="list" stripe show-summary highlight-current-row @selection-change="picked = $event.length"><el-table-column type="selection"/>
    <el-table-column type="expand" v-slot="{ row }">about {{ row.name }}</el-table-column><el-table-column type="index" fixed/>
    <el-table-column label="Person"><el-table-column prop="name" label="Name" sortable/>
      <el-table-column prop="age" :filters="[{ text: 'old', value: 29 }]" :filter-method="(age, row) => row.age > age"/></el-table-column></el-table>`, { list: rows(), picked: 0 },
  async vm => {
    for (const it of ['.el-table__row input', 'th.is-sortable', '.el-table__expand-icon']) await click(it);
    await page('sorted');
    for (const it of ['.el-table__column-filter-trigger', '.el-table-filter input', '.el-table-filter__bottom button']) await click(it);
    vm.list.push({ id: 9, name: 'Ed', age: 50 });
  }],
  'tree table': ['<el-table :data="list" row-key="id"><el-table-column prop="name"/></el-table>', { list: rows() }, () => click('.el-table__expand-icon')],
  tree: [`<el-tree ref="tree" :data="nodes" node-key="id" show-checkbox :filter-node-method="(text, it) => it.label.includes(text)" v-slot="{ node }"><b>{{ node.label }}</b></el-tree>`,
    { nodes: tree() }, async ({ $refs: { tree } }) => {
      await click('.el-tree-node__content');
      await click('.el-tree input', 1);
      tree.append({ id: 6, label: 'Laos' }, 1);
      tree.filter('a');
      show('checked', tree.getCheckedKeys(), tree.getHalfCheckedKeys());
    }],
  pagination: ['<el-pagination :current-page.sync="at" :total="400" layout="total, sizes, prev, pager, next, jumper"/>', { at: 1 },
    async () => { await click('.btn-quicknext'); await click('.btn-next'); }],
  menu: [`<el-menu default-active="1" background-color="#545c64" @select="at = $event"><el-menu-item index="1">a</el-menu-item><el-submenu index="2"><template #title>s</template>
    <el-menu-item-group title="g"><el-menu-item index="2-1">b</el-menu-item></el-menu-item-group></el-submenu></el-menu>
    <el-menu mode="horizontal"><el-submenu index="1"><el-menu-item index="x"/></el-submenu></el-menu>`, { at: '' },
  async () => { await click('.el-submenu__title'); await click('.el-menu-item', 1); }],
  tabs: [`<el-tabs v-model="at" closable @tab-remove="names.splice(names.indexOf($event), 1)"><el-tab-pane v-for="it in names" :key="it" :name="it" :label="it" lazy>{{ it }}</el-tab-pane></el-tabs>`,
    { at: 'a', names: ['a', 'b', 'c'] }, async () => { await click('#tab-c'); await click('#tab-b .el-icon-close'); }],
  dropdown: [`<el-dropdown trigger="click" @command="chosen = $event"><span>d</span><el-dropdown-menu slot="dropdown"><el-dropdown-item command="x">x</el-dropdown-item></el-dropdown-menu></el-dropdown>`,
    { chosen: '' }, async () => { await click('.el-dropdown span'); await page('open'); await click('.el-dropdown-menu__item'); }],
  panels: [`<el-collapse v-model="open" accordion><el-collapse-item name="a" title="a">1</el-collapse-item><el-collapse-item name="b">2</el-collapse-item></el-collapse>
    <el-carousel ref="slides" :autoplay="false" height="9px"><el-carousel-item v-for="i in 3" :key="i">{{ i }}</el-carousel-item></el-carousel>`, { open: 'a' },
  async vm => { await click('.el-collapse-item__header', 1); vm.$refs.slides.next(); }],
  poppers: [`<el-tooltip content="tip"><a>t</a></el-tooltip><el-popover ref="over" title="t" content="c"/><b v-popover:over/>
    <el-popconfirm title="sure?" @confirm="sure = true"><u slot="reference"/></el-popconfirm>`, { sure: false },
  async () => { await fire('a', 'mouseenter'); await click('b'); await page('open'); await click('u'); await click('.el-popconfirm .el-button--primary'); }],
  dialog: [`<el-dialog title="t" :visible.sync="open" append-to-body>body<template #footer>f</template></el-dialog>`, { open: false },
    async vm => { vm.open = true; await page('open'); await click('.el-dialog__headerbtn'); await wait(300); }],
  drawer: ['<el-drawer title="t" :visible.sync="open" direction="ltr">body</el-drawer>', { open: true }, async () => { await fire('body', 'keydown', { keyCode: 27 }); await wait(300); }],
  loading: ['<p v-loading="busy" element-loading-text="wait"/>', { busy: true }, async vm => {
    const loading = vm.$loading({ lock: true, text: 'all' });
    await page('service');
    loading.close();
    vm.busy = false;
    await wait(500);
  }],
  messages: ['', {}, async vm => {
    const first = vm.$message.success({ message: 'saved', duration: 0, onClose: () => show('closed') });
    vm.$message({ message: vm.$createElement('b', 'node'), duration: 0, showClose: true });
    vm.$notify.error({ title: 't', message: '<i>html</i>', dangerouslyUseHTMLString: true, duration: 0 });
    await page('shown');
    first.close();
    Element.Notification.closeAll();
  }],
  'message box': ['', {}, async vm => {
    vm.$prompt('Name?', 'Title', { inputPattern: /^\w+$/, inputErrorMessage: 'one word' }).then(answer => show('answer', answer));
    await settle();
    await click('.el-message-box__btns .el-button--primary');
    await page('refused');
    await type('.el-message-box input', 'Ada');
    await click('.el-message-box__btns .el-button--primary');
    await wait(300);
    vm.$confirm('Sure?', { type: 'warning' }).catch(action => show('action', action));
    await settle();
    await click('.el-message-box__btns button');
    await wait(300);
  }],
};

(async () => {
  for (const [name, [template, data = {}, use]] of Object.entries(SCENES)) {
    console.log('==', name);
    document.body.innerHTML = '<div></div>';
    const vm = new Vue({ el: 'div', data, template: `<div>${template}</div>` });
    await page('mounted');
    if (use) {
      await use(vm);
      await page('used');
      show('data', data);
    }
    vm.$destroy();
  }
  const components = Object.values(Element).filter(it => it.name && it.install && !it.functional && Vue.component(it.name));
  // <el-descriptions> reads its items as VNodes, so they alone are never instantiated.
  const missed = components.map(it => it.name).filter(name => !mounted.has(name));
  show('components', components.length, 'never mounted', missed);
})();
