<template>
  <article>
    <h1>{{ book?.title ?? 'No such book' }}</h1>
    <template v-if="book">
      <p>{{ book.author }}, {{ book.year }}</p>
      <button :disabled="$store.state.read.includes(id)" @click="$store.commit('markRead', id)">Mark as read</button>
    </template>
  </article>
</template>

<script>
export default {
  props: { id: Number },
  computed: {
    book() {
      return this.$store.getters.book(this.id);
    },
  },
};
</script>
