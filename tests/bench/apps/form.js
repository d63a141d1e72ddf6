// A form of 200 fields: v-model on components and on native controls, validation, v-show, styles and DOM events.
const KINDS = ['text', 'checkbox', 'select', 'textarea'];
const Field = {
  props: { value: [String, Boolean], field: Object, disabled: Boolean },
  data: () => ({ touched: false }),
  computed: {
    model: { get() { return this.value; }, set(value) { this.$emit('input', value); } },
    error() { return this.field.required && !this.value ? `${this.field.label} is required` : ''; },
  },
  watch: { value() { this.touched = true; } },
  template: `<div class="field" :class="{ invalid: error, touched }">
    <label :for="field.name">{{ field.label }}</label>
    <input v-if="field.kind === 'text'" :id="field.name" v-model.trim="model" :disabled="disabled">
    <input v-else-if="field.kind === 'checkbox'" :id="field.name" type="checkbox" v-model="model" :disabled="disabled">
    <select v-else-if="field.kind === 'select'" :id="field.name" v-model="model" :disabled="disabled">
      <option v-for="option in field.options" :key="option" :value="option">{{ option }}</option>
    </select>
    <textarea v-else :id="field.name" v-model="model" :disabled="disabled"/>
    <p v-show="error" :style="{ color: touched ? 'red' : 'gray' }">{{ error }}</p>
  </div>`,
};

const fields = Array.from({ length: 200 }, (_, i) =>
  ({ name: 'f' + i, label: 'Field ' + i, kind: KINDS[i % 4], required: i % 3 === 0, options: ['a', 'b', 'c', 'd', 'e'] }));
const filled = (text, checked, option) =>
  Object.fromEntries(fields.map(({ name, kind }) => [name, { checkbox: checked, select: option }[kind] ?? text]));

bench(new Vue({
  components: { Field },
  data: { fields: [], values: {}, saving: false },
  template: `<form @submit.prevent="saving = true">
    <field v-for="field in fields" :key="field.name" v-model="values[field.name]" :field="field" :disabled="saving"/>
  </form>`,
}), {
  open(vm) { Object.assign(vm, { values: filled('', false, 'a'), fields, saving: false }); },
  type(vm) {
    const input = vm.$el.querySelector('#f96');
    input.value = ' typed ';
    input.dispatchEvent(new window.Event('input'));
  },
  fill(vm) { vm.values = filled('text', true, 'c'); },
  submit(vm) { vm.$el.dispatchEvent(new window.Event('submit')); },
  close(vm) { vm.fields = []; },
}, { warm: 8, rounds: 10 });
