<template>
  <section class="report">
    <h1>{{ title }}</h1>
    <ol>
      <li v-for="row in rows" :key="row.id" :class="{ dear: row.cents > 2500 }">
        <a :href="'/items/' + row.id">{{ row.name }}</a>
        <em v-for="tag in row.tags" :key="tag">{{ tag }}</em>
        <b v-if="row.cents">{{ euros(row.cents) }}</b>
        <i v-else>free</i>
      </li>
    </ol>
    <footer>{{ euros(total) }}</footer>
  </section>
</template>

<script>
export default {
  props: { title: String, rows: { type: Array, required: true } },
  computed: { total: vm => vm.rows.reduce((sum, row) => sum + row.cents, 0) },
  methods: { euros: cents => '€' + (cents / 100).toFixed(2) },
};
</script>
