<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="432" columns="16">
 <image source="terrain.png" width="256" height="432"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="thicket">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="3" duration="280"/>
   <frame tileid="4" duration="280"/>
   <frame tileid="5" duration="280"/>
   <frame tileid="6" duration="280"/>
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="still-water">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="grass-0"/>
 <tile id="9" type="grass-1"/>
 <tile id="10" type="grass-2"/>
 <tile id="11" type="grass-3"/>
 <tile id="12" type="grass-4"/>
 <tile id="13" type="flowers-0"/>
 <tile id="14" type="flowers-1"/>
 <tile id="15" type="flowers-2"/>
 <tile id="16" type="flowers-3"/>
 <tile id="17" type="flowers-4"/>
 <tile id="18" type="flowers-5"/>
 <tile id="19" type="tall-grass"/>
 <tile id="20" type="mushrooms"/>
 <tile id="21" type="pebbles"/>
 <tile id="22" type="lily-pads"/>
 <tile id="23" type="reeds"/>
 <tile id="24" type="cabbage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25" type="pumpkin">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26" type="bush">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27" type="berry-bush">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29" type="barrel">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30" type="logs">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31" type="signpost">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32" type="bench">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33" type="blue-cottage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36" type="brown-cottage">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39" type="bridge"/>
 <tile id="43" type="stall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" type="pine">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47" type="fence-0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48" type="fence-1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63" type="fence-4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64" type="fence-5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71" type="oak">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73" type="maple">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75" type="cherry">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77" type="fence-16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78" type="fence-17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79" type="fence-20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="80" type="fence-21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="81" type="fence-64">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="82" type="fence-65">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="83" type="fence-68">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="84" type="fence-69">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="85" type="fence-80">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="86" type="fence-81">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93" type="fence-84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94" type="fence-85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="236" duration="280"/>
   <frame tileid="237" duration="280"/>
   <frame tileid="238" duration="280"/>
   <frame tileid="239" duration="280"/>
  </animation>
 </tile>
 <tile id="237">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="240" duration="280"/>
   <frame tileid="241" duration="280"/>
   <frame tileid="242" duration="280"/>
   <frame tileid="243" duration="280"/>
  </animation>
 </tile>
 <tile id="241">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="244" duration="280"/>
   <frame tileid="245" duration="280"/>
   <frame tileid="246" duration="280"/>
   <frame tileid="247" duration="280"/>
  </animation>
 </tile>
 <tile id="245">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="248" duration="280"/>
   <frame tileid="249" duration="280"/>
   <frame tileid="250" duration="280"/>
   <frame tileid="251" duration="280"/>
  </animation>
 </tile>
 <tile id="249">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="250">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="252" duration="280"/>
   <frame tileid="253" duration="280"/>
   <frame tileid="254" duration="280"/>
   <frame tileid="255" duration="280"/>
  </animation>
 </tile>
 <tile id="253">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="256" duration="280"/>
   <frame tileid="257" duration="280"/>
   <frame tileid="258" duration="280"/>
   <frame tileid="259" duration="280"/>
  </animation>
 </tile>
 <tile id="257">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="260" duration="280"/>
   <frame tileid="261" duration="280"/>
   <frame tileid="262" duration="280"/>
   <frame tileid="263" duration="280"/>
  </animation>
 </tile>
 <tile id="261">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="264" duration="280"/>
   <frame tileid="265" duration="280"/>
   <frame tileid="266" duration="280"/>
   <frame tileid="267" duration="280"/>
  </animation>
 </tile>
 <tile id="265">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="268" duration="280"/>
   <frame tileid="269" duration="280"/>
   <frame tileid="270" duration="280"/>
   <frame tileid="271" duration="280"/>
  </animation>
 </tile>
 <tile id="269">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="272" duration="280"/>
   <frame tileid="273" duration="280"/>
   <frame tileid="274" duration="280"/>
   <frame tileid="275" duration="280"/>
  </animation>
 </tile>
 <tile id="273">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="276" duration="280"/>
   <frame tileid="277" duration="280"/>
   <frame tileid="278" duration="280"/>
   <frame tileid="279" duration="280"/>
  </animation>
 </tile>
 <tile id="277">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="280" duration="280"/>
   <frame tileid="281" duration="280"/>
   <frame tileid="282" duration="280"/>
   <frame tileid="283" duration="280"/>
  </animation>
 </tile>
 <tile id="281">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="284" duration="280"/>
   <frame tileid="285" duration="280"/>
   <frame tileid="286" duration="280"/>
   <frame tileid="287" duration="280"/>
  </animation>
 </tile>
 <tile id="285">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="288" duration="280"/>
   <frame tileid="289" duration="280"/>
   <frame tileid="290" duration="280"/>
   <frame tileid="291" duration="280"/>
  </animation>
 </tile>
 <tile id="289">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="292" duration="280"/>
   <frame tileid="293" duration="280"/>
   <frame tileid="294" duration="280"/>
   <frame tileid="295" duration="280"/>
  </animation>
 </tile>
 <tile id="293">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="296" duration="280"/>
   <frame tileid="297" duration="280"/>
   <frame tileid="298" duration="280"/>
   <frame tileid="299" duration="280"/>
  </animation>
 </tile>
 <tile id="297">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="300" duration="280"/>
   <frame tileid="301" duration="280"/>
   <frame tileid="302" duration="280"/>
   <frame tileid="303" duration="280"/>
  </animation>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="304" duration="280"/>
   <frame tileid="305" duration="280"/>
   <frame tileid="306" duration="280"/>
   <frame tileid="307" duration="280"/>
  </animation>
 </tile>
 <tile id="305">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="308" duration="280"/>
   <frame tileid="309" duration="280"/>
   <frame tileid="310" duration="280"/>
   <frame tileid="311" duration="280"/>
  </animation>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="312" duration="280"/>
   <frame tileid="313" duration="280"/>
   <frame tileid="314" duration="280"/>
   <frame tileid="315" duration="280"/>
  </animation>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="316" duration="280"/>
   <frame tileid="317" duration="280"/>
   <frame tileid="318" duration="280"/>
   <frame tileid="319" duration="280"/>
  </animation>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="320" duration="280"/>
   <frame tileid="321" duration="280"/>
   <frame tileid="322" duration="280"/>
   <frame tileid="323" duration="280"/>
  </animation>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="324" duration="280"/>
   <frame tileid="325" duration="280"/>
   <frame tileid="326" duration="280"/>
   <frame tileid="327" duration="280"/>
  </animation>
 </tile>
 <tile id="325">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="328" duration="280"/>
   <frame tileid="329" duration="280"/>
   <frame tileid="330" duration="280"/>
   <frame tileid="331" duration="280"/>
  </animation>
 </tile>
 <tile id="329">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="332" duration="280"/>
   <frame tileid="333" duration="280"/>
   <frame tileid="334" duration="280"/>
   <frame tileid="335" duration="280"/>
  </animation>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="336" duration="280"/>
   <frame tileid="337" duration="280"/>
   <frame tileid="338" duration="280"/>
   <frame tileid="339" duration="280"/>
  </animation>
 </tile>
 <tile id="337">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="340" duration="280"/>
   <frame tileid="341" duration="280"/>
   <frame tileid="342" duration="280"/>
   <frame tileid="343" duration="280"/>
  </animation>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="344" duration="280"/>
   <frame tileid="345" duration="280"/>
   <frame tileid="346" duration="280"/>
   <frame tileid="347" duration="280"/>
  </animation>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="348" duration="280"/>
   <frame tileid="349" duration="280"/>
   <frame tileid="350" duration="280"/>
   <frame tileid="351" duration="280"/>
  </animation>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="352" duration="280"/>
   <frame tileid="353" duration="280"/>
   <frame tileid="354" duration="280"/>
   <frame tileid="355" duration="280"/>
  </animation>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="356" duration="280"/>
   <frame tileid="357" duration="280"/>
   <frame tileid="358" duration="280"/>
   <frame tileid="359" duration="280"/>
  </animation>
 </tile>
 <tile id="357">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="360" duration="280"/>
   <frame tileid="361" duration="280"/>
   <frame tileid="362" duration="280"/>
   <frame tileid="363" duration="280"/>
  </animation>
 </tile>
 <tile id="361">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="364" duration="280"/>
   <frame tileid="365" duration="280"/>
   <frame tileid="366" duration="280"/>
   <frame tileid="367" duration="280"/>
  </animation>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="368" duration="280"/>
   <frame tileid="369" duration="280"/>
   <frame tileid="370" duration="280"/>
   <frame tileid="371" duration="280"/>
  </animation>
 </tile>
 <tile id="369">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="372" duration="280"/>
   <frame tileid="373" duration="280"/>
   <frame tileid="374" duration="280"/>
   <frame tileid="375" duration="280"/>
  </animation>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="376" duration="280"/>
   <frame tileid="377" duration="280"/>
   <frame tileid="378" duration="280"/>
   <frame tileid="379" duration="280"/>
  </animation>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="380" duration="280"/>
   <frame tileid="381" duration="280"/>
   <frame tileid="382" duration="280"/>
   <frame tileid="383" duration="280"/>
  </animation>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="384">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="384" duration="280"/>
   <frame tileid="385" duration="280"/>
   <frame tileid="386" duration="280"/>
   <frame tileid="387" duration="280"/>
  </animation>
 </tile>
 <tile id="385">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="388" duration="280"/>
   <frame tileid="389" duration="280"/>
   <frame tileid="390" duration="280"/>
   <frame tileid="391" duration="280"/>
  </animation>
 </tile>
 <tile id="389">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="391">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="392">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="392" duration="280"/>
   <frame tileid="393" duration="280"/>
   <frame tileid="394" duration="280"/>
   <frame tileid="395" duration="280"/>
  </animation>
 </tile>
 <tile id="393">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="396">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="396" duration="280"/>
   <frame tileid="397" duration="280"/>
   <frame tileid="398" duration="280"/>
   <frame tileid="399" duration="280"/>
  </animation>
 </tile>
 <tile id="397">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="399">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="400" duration="280"/>
   <frame tileid="401" duration="280"/>
   <frame tileid="402" duration="280"/>
   <frame tileid="403" duration="280"/>
  </animation>
 </tile>
 <tile id="401">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="403">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="404">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="404" duration="280"/>
   <frame tileid="405" duration="280"/>
   <frame tileid="406" duration="280"/>
   <frame tileid="407" duration="280"/>
  </animation>
 </tile>
 <tile id="405">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="406">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="407">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="408">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="408" duration="280"/>
   <frame tileid="409" duration="280"/>
   <frame tileid="410" duration="280"/>
   <frame tileid="411" duration="280"/>
  </animation>
 </tile>
 <tile id="409">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="412" duration="280"/>
   <frame tileid="413" duration="280"/>
   <frame tileid="414" duration="280"/>
   <frame tileid="415" duration="280"/>
  </animation>
 </tile>
 <tile id="413">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="416" duration="280"/>
   <frame tileid="417" duration="280"/>
   <frame tileid="418" duration="280"/>
   <frame tileid="419" duration="280"/>
  </animation>
 </tile>
 <tile id="417">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="419">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="420" duration="280"/>
   <frame tileid="421" duration="280"/>
   <frame tileid="422" duration="280"/>
   <frame tileid="423" duration="280"/>
  </animation>
 </tile>
 <tile id="421">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="423">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="path" type="mixed" tile="95">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="97" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="106" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="113" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="118" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="121" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="130" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="132" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="133" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="137" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="138" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="paving" type="mixed" tile="142">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="143" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="144" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="145" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="146" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="147" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="148" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="149" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="150" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="151" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="152" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="153" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="154" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="155" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="156" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="157" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="158" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="159" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="160" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="161" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="162" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="163" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="164" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="165" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="166" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="167" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="168" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="169" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="170" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="171" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="172" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="173" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="174" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="175" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="176" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="177" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="178" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="179" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="180" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="181" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="182" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="183" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="184" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="185" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="186" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="187" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="188" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="forest floor" type="mixed" tile="189">
   <wangcolor name="forest floor" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="190" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="191" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="192" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="193" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="196" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="197" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="198" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="199" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="200" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="201" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="202" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="203" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="204" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="205" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="207" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="208" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="209" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="210" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="211" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="212" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="213" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="215" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="216" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="217" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="218" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="219" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="220" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="221" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="223" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="224" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="225" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="226" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="227" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="228" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="229" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="230" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="231" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="232" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="233" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="234" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="235" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="water" type="mixed" tile="236">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="240" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="244" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="248" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="252" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="256" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="260" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="264" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="268" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="272" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="276" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="280" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="284" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="288" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="292" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="296" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="300" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="304" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="308" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="312" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="316" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="320" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="324" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="328" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="332" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="336" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="340" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="344" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="348" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="352" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="356" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="360" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="364" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="368" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="372" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="376" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="380" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="384" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="388" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="392" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="396" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="400" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="404" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="408" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="412" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="416" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="420" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
