/** The figures that need Observable Plot, which is large and so loads when one is first drawn. */

export const TOP_TERMS = 20;

export const loadHistogram = () => import(/* webpackChunkName: "plots" */ './histogram.js');
export const loadDotPlots = () => import(/* webpackChunkName: "plots" */ './terms.js');
