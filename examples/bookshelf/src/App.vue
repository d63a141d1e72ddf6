<template>
  <div id="app">
    <header><router-link to="/" exact>Bookshelf</router-link> <span class="unread">{{ unread }} unread</span></header>
    <p v-if="status === 'loading'">Loading…</p>
    <p v-else-if="status === 'failed'" role="alert">The books could not be loaded.</p>
    <router-view v-else />
  </div>
</template>

<script>
import { mapGetters, mapState } from 'vuex';

export default {
  computed: { ...mapState(['status']), ...mapGetters(['unread']) },
  created() {
    this.$store.dispatch('load');
  },
};
</script>
