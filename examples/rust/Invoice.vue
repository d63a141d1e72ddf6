<template>
  <form @submit.prevent="$emit('order', { total })">
    <p v-for="line in lines" :key="line.name">{{ line.name }}: {{ euros(line.cents) }}</p>
    <label>Copies <input v-model.number="copies"></label>
    <output>{{ euros(total) }}</output>
    <button>Order</button>
  </form>
</template>

<script>
export default {
  props: { lines: { type: Array, required: true } },
  data: () => ({ copies: 1 }),
  computed: { total: vm => vm.copies * vm.lines.reduce((sum, line) => sum + line.cents, 0) },
  methods: { euros: cents => formatEuros(cents) },
};
</script>
