<?xml version="1.0" ?>

<verbosegc version="20310214_AB_CMPRSS">

<initialized>
  <attribute name="gcPolicy" value="-Xgcpolicy:gencon" />
  <attribute name="maxHeapSize" value="0x300000000" />
</initialized>

<af type="nursery" id="1" timestamp="Tue Mar 04 09:15:00 2031" intervalms="0.000">
  <minimum requested_bytes="48" />
  <time exclusiveaccessms="0.020" />
  <nursery freebytes="0" totalbytes="1000000000" percent="0" />
  <tenured freebytes="3000000000" totalbytes="9000000000" percent="33" />
  <gc type="scavenger" id="1" totalid="1" intervalms="0.000">
    <flipped objectcount="10" bytes="100000000" />
    <tenured objectcount="7" bytes="700" />
    <nursery freebytes="900000000" totalbytes="1000000000" percent="90" tenureage="3" />
    <tenured freebytes="3000000000" totalbytes="9000000000" percent="33" />
    <time totalms="19.000" />
  </gc>
  <nursery freebytes="899999952" totalbytes="1000000000" percent="89" />
  <tenured freebytes="3000000000" totalbytes="9000000000" percent="33" />
  <time totalms="20.000" />
</af>

<con event="kickoff" timestamp="Tue Mar 04 09:15:01 2031">
  <kickoff reason="threshold reached" />
</con>

<con event="collection" id="1" timestamp="Tue Mar 04 09:15:02 2031" intervalms="0.000">
  <time exclusiveaccessms="0.030" />
  <nursery freebytes="500000000" totalbytes="1000000000" percent="50" />
  <tenured freebytes="3000000000" totalbytes="9000000000" percent="33" />
  <con event="final card cleaning">
    <stats cardscleaned="4" durationms="0.100" />
  </con>
  <gc type="global" id="1" totalid="2" intervalms="0.000">
    <warning details="compaction prevented due to active JNI critical regions" />
    <timesms mark="70.000" sweep="9.000" compact="0.000" total="79.500" />
    <nursery freebytes="1000000000" totalbytes="1000000000" percent="100" />
    <tenured freebytes="4000000000" totalbytes="9000000000" percent="44" />
  </gc>
  <nursery freebytes="1000000000" totalbytes="1000000000" percent="100" />
  <tenured freebytes="4000000000" totalbytes="9000000000" percent="44" />
  <time totalms="80.000" />
</con>

</verbosegc>
