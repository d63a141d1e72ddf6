// A data grid made of scoped slots, inside wrappers that pass on their attributes, listeners and slots.
let nextId = 0;
const BaseButton = { inheritAttrs: false, template: '<button v-bind="$attrs" v-on="$listeners"><slot/></button>' };
const Panel = { template: '<section><header><slot name="title">Untitled</slot></header><slot/></section>' };
const Grid = {
  props: ['rows', 'columns'],
  template: `<table><tr v-for="row in rows" :key="row.id">
    <td v-for="column in columns" :key="column">
      <slot :name="column" :row="row" :value="row[column]">{{ row[column] }}</slot>
    </td>
  </tr></table>`,
};

bench(new Vue({
  components: { BaseButton, Grid, Panel },
  filters: { upper: text => text.toUpperCase() },
  data: { rows: [], unit: 'kg', columns: ['id', 'name', 'weight', 'actions'] },
  template: `<panel>
    <template #title>{{ rows.length }} parcels</template>
    <grid :rows="rows" :columns="columns">
      <template #name="{ value }"><strong>{{ value | upper }}</strong></template>
      <template #weight="{ value }">{{ value }} {{ unit }}</template>
      <template #actions="{ row }"><base-button :title="row.name" @click="row.weight++">Add</base-button></template>
    </grid>
  </panel>`,
}), {
  create(vm) { vm.rows = Array.from({ length: 250 }, (_, i) => ({ id: ++nextId, name: 'parcel ' + i, weight: i * 7 % 50 })); },
  updateAll(vm) { vm.unit = vm.unit === 'kg' ? 'lb' : 'kg'; },
  click(vm) { vm.$el.querySelector('button').dispatchEvent(new window.Event('click')); },
  sort(vm) { vm.rows.sort((a, b) => a.weight - b.weight); },
  destroy(vm) { vm.rows = []; },
}, { warm: 8, rounds: 10 });
