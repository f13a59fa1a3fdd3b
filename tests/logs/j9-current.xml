<?xml version="1.0" ?>

<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="9f8e7d6_CMPRSS">

<initialized id="1" timestamp="2031-03-04T09:15:00.000">
  <attribute name="maxHeapSize" value="0x2710" />
</initialized>

<exclusive-start id="2" timestamp="2031-03-04T09:15:01.000" intervalms="1000.250">
  <response-info timems="0.020" idlems="0.010" threads="2" lastid="00AA" lastname="a &lt;pool&gt; &amp; more" />
</exclusive-start>
<af-start id="3" totalBytesRequested="32" timestamp="2031-03-04T09:15:01.000" intervalms="1000.300" />
<cycle-start id="4" type="scavenge" contextid="0" timestamp="2031-03-04T09:15:01.000" intervalms="1000.310" />
<gc-start id="5" type="scavenge" contextid="4" timestamp="2031-03-04T09:15:01.000">
  <mem-info id="6" free="4000" total="10000" percent="40" />
</gc-start>
<allocation-stats totalBytes="3000" />
<gc-op id="7" type="scavenge" timems="2.500" contextid="4" timestamp="2031-03-04T09:15:01.003" />
<gc-end id="8" type="scavenge" contextid="4" durationms="2.600" timestamp="2031-03-04T09:15:01.003">
  <mem-info id="9" free="5000" total="10000" percent="50" />
</gc-end>
<cycle-end type="scavenge" contextid="4" timestamp="2031-03-04T09:15:01.003" />
<af-end id="10" timestamp="2031-03-04T09:15:01.003" success="true" />
<exclusive-end id="11" timestamp="2031-03-04T09:15:01.003" durationms="3.000" />

<concurrent-kickoff id="12" timestamp="2031-03-04T09:15:02.000" />
<exclusive-start id="13" timestamp="2031-03-04T09:15:02.000" intervalms="1000.000">
  <response-info timems="0.020" idlems="0.010" threads="2" lastid="00AA" />
</exclusive-start>
<cycle-start id="14" type="global" contextid="0" timestamp="2031-03-04T09:15:02.000" intervalms="2000.300" />
<exclusive-end id="15" timestamp="2031-03-04T09:15:02.001" durationms="1.000" />

<exclusive-start id="16" timestamp="2031-03-04T09:15:03.000" intervalms="1000.000">
  <response-info timems="0.020" idlems="0.010" threads="2" lastid="00AA" />
</exclusive-start>
<concurrent-end id="17" type="global" contextid="14" timestamp="2031-03-04T09:15:03.000">
  <gc-op id="18" type="mark" timems="900.000" contextid="14" timestamp="2031-03-04T09:15:03.000" />
</concurrent-end>
<af-start id="19" totalBytesRequested="8000" timestamp="2031-03-04T09:15:03.000" intervalms="2000.000" />
<gc-start id="20" type="global" contextid="14" timestamp="2031-03-04T09:15:03.000">
  <mem-info id="21" free="3000" total="10000" percent="30" />
</gc-start>
<allocation-stats totalBytes="2000" />
<gc-op id="22" type="mark" timems="4.000" contextid="14" timestamp="2031-03-04T09:15:03.004" />
<gc-op id="23" type="compact" timems="1.500" contextid="14" timestamp="2031-03-04T09:15:03.006">
  <compact-info movecount="12" movebytes="600" reason="compact to meet allocation" />
</gc-op>
<gc-end id="24" type="global" contextid="14" durationms="5.800" timestamp="2031-03-04T09:15:03.006">
  <mem-info id="25" free="5500" total="10000" percent="55">
    <mem type="nursery" free="2000" total="4000" percent="50">
      <mem type="allocate" free="2000" total="2000" percent="100" />
      <mem type="survivor" free="0" total="2000" percent="0" />
    </mem>
    <mem type="tenure" free="3500" total="6000" percent="58" />
  </mem-info>
</gc-end>
<allocation-unsatisfied id="26" threadId="00AA" bytesRequested="8000" />
<af-end id="27" timestamp="2031-03-04T09:15:03.006" success="false" />
<exclusive-end id="28" timestamp="2031-03-04T09:15:03.006" durationms="6.000" />

</verbosegc>
